// Package cache keeps values between runs, under os.UserCacheDir. Whatever goes wrong with
// its files, the worst result is a value that is not found.
//
// Values are written in packs of a few megabytes that never change, so programs that share the cache need no lock.
package cache

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"gaborscope/engine/sys/safefile"
)

// Key names a value by everything that the value depends on.
type Key [16]byte

// KeyOf returns the key for a description of a value.
func KeyOf(description []byte) Key {
	sum := sha256.Sum256(description)
	return Key(sum[:len(Key{})])
}

// Shelf is the part of the cache that belongs to one owner. Goroutines may share it.
// A nil Shelf holds nothing and keeps nothing.
type Shelf struct {
	folder, prefix string
	places         map[Key][]place // more than one after a damaged value was made again

	mutex   sync.Mutex
	pending pack
	grown   bool
}

// packSize is small enough to be written at once on a cancel, and all that a crash can lose.
const packSize = 4 << 20

// Open returns the owner's shelf, or nil where there can be no cache.
func Open(owner string) *Shelf {
	root, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	name := KeyOf([]byte(owner))
	s := &Shelf{folder: filepath.Join(root, "gaborscope", "faces"), prefix: hex.EncodeToString(name[:8]) + "-", places: map[Key][]place{}}
	files, _ := os.ReadDir(s.folder)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), s.prefix) && file.Type().IsRegular() {
			s.index(filepath.Join(s.folder, file.Name()))
		}
	}
	return s
}

// Get returns the value that an earlier run kept, in buffer if there is room, or nil.
func (s *Shelf) Get(key Key, buffer []byte) []byte {
	if s == nil {
		return nil
	}
	for _, p := range s.places[key] {
		if value := p.read(buffer); value != nil {
			return value
		}
	}
	return nil
}

// Put keeps a copy of value for later runs.
func (s *Shelf) Put(key Key, value []byte) {
	if s == nil {
		return
	}
	var full pack
	s.mutex.Lock()
	if s.pending.add(key, value); len(s.pending.values) >= packSize {
		full, s.pending = s.pending, pack{}
	}
	s.grown = true
	s.mutex.Unlock()
	s.write(full)
}

// Close writes what is still pending, and brings the whole cache back within its limits.
func (s *Shelf) Close() {
	if s != nil && s.grown {
		s.write(s.pending)
		trim(s.folder, maxBytes, maxFiles)
	}
}

func (s *Shelf) write(p pack) {
	// Faces are personal data, so the folder is closed to other users even if something else made it.
	const private = 0o700
	if len(p.entries) == 0 || os.MkdirAll(s.folder, private) != nil || os.Chmod(s.folder, private) != nil {
		return
	}
	path := filepath.Join(s.folder, s.prefix+rand.Text())
	if safefile.Write(path, p.writeTo) == nil {
		_ = os.Chmod(path, 0o600)
	}
}
