package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

func isolate(t testing.TB) (home string) {
	home = t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	return home
}

func value(i, length int) []byte { return bytes.Repeat([]byte{byte(i), byte(i >> 8)}, length/2) }

func stock(owner string, count, length int) (packs []string) {
	c := Open(owner)
	for i := range count {
		c.Put(KeyOf(value(i, 2)), value(i, length))
	}
	c.Close()
	packs, _ = filepath.Glob(filepath.Join(c.folder, c.prefix+"*"))
	return packs
}

// found counts the values that a new run gets, and fails if one is wrong.
func found(t testing.TB, owner string, count, length int) (n int) {
	c := Open(owner)
	for i := range count {
		got := c.Get(KeyOf(value(i, 2)), nil)
		if got != nil {
			n++
			if !bytes.Equal(got, value(i, length)) {
				t.Fatalf("value %d is wrong", i)
			}
		}
	}
	return n
}

func TestValuesOutlastTheRunInPrivate(t *testing.T) {
	isolate(t)
	packs := stock("a", 700, 7000)
	mine, others := found(t, "a", 800, 7000), found(t, "b", 800, 7000)
	if mine != 700 || others != 0 || len(packs) != 2 {
		t.Fatalf("found %d and %d in %d packs", mine, others, len(packs))
	}
	for _, path := range []string{packs[0], filepath.Dir(packs[0])} {
		if info, err := os.Stat(path); err != nil || info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestADamagedValueIsMissingUntilPutAgain(t *testing.T) {
	isolate(t)
	pack := stock("a", 10, 100)[0]
	content, _ := os.ReadFile(pack)
	content[len(content)-250] ^= 1
	if err := os.WriteFile(pack, content[:len(content)-1], 0o600); err != nil {
		t.Fatal(err)
	}
	damaged := found(t, "a", 10, 100)
	stock("a", 10, 100)
	mended := found(t, "a", 10, 100)
	if damaged != 8 || mended != 10 {
		t.Fatalf("found %d and then %d", damaged, mended)
	}
}

func TestAnUnwritableCacheKeepsNothing(t *testing.T) {
	blocked := filepath.Join(isolate(t), "a file")
	if err := os.WriteFile(blocked, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, blocked)
	}
	stock("a", 3, 10)
	if found(t, "a", 3, 10) != 0 {
		t.Fatal("values were found")
	}
}

func TestTrimDropsWhatWentLongestUnused(t *testing.T) {
	isolate(t)
	var folder string
	for owner := range 4 {
		pack := stock(fmt.Sprint(owner), 1, 1000)[0]
		if err := os.Chtimes(pack, time.Time{}, time.Now().Add(time.Duration(owner-9)*time.Hour)); err != nil {
			t.Fatal(err)
		}
		folder = filepath.Dir(pack)
	}
	found(t, "0", 1, 1000)
	trim(folder, maxBytes, 3)
	trim(folder, 2500, maxFiles)
	var kept []int
	for owner := range 4 {
		kept = append(kept, found(t, fmt.Sprint(owner), 1, 1000))
	}
	if !slices.Equal(kept, []int{1, 0, 0, 1}) {
		t.Fatalf("kept %v", kept)
	}
}

func FuzzPack(f *testing.F) {
	isolate(f)
	sound, _ := os.ReadFile(stock("a", 3, 10)[0])
	f.Add(sound)
	f.Add([]byte("\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, content []byte) {
		c := Open("b")
		if err := os.WriteFile(filepath.Join(c.folder, c.prefix), content, 0o600); err != nil {
			t.Fatal(err)
		}
		found(t, "b", 3, 10)
	})
}
