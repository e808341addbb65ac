package london

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/parallel"
)

const (
	fileCount   = 12
	troublePath = "inst/neutral_front/011.jpg"
)

func contentOf(path string) []byte { return bytes.Repeat([]byte(path), 40) }

// mirror is a loopback server that hands troublePath to trouble, while that is set.
type mirror struct {
	source
	requests atomic.Int64
	trouble  atomic.Pointer[http.HandlerFunc]
}

func newMirror(t *testing.T, trouble http.HandlerFunc) *mirror {
	m := &mirror{}
	if trouble != nil {
		m.trouble.Store(&trouble)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.requests.Add(1)
		trouble := m.trouble.Load()
		if trouble != nil && r.URL.Path[1:] == troublePath {
			(*trouble)(w, r)
			return
		}
		_, _ = w.Write(contentOf(r.URL.Path[1:]))
	}))
	t.Cleanup(server.Close)
	m.source = source{baseURL: server.URL, transport: newTransport(), patience: time.Minute}
	m.firstPause = time.Millisecond
	for i := range fileCount {
		path := fmt.Sprintf("inst/neutral_front/%03d.jpg", i)
		content := contentOf(path)
		checksum := fmt.Sprintf("%x", sha256.Sum256(content))
		m.files = append(m.files, file{path: path, size: int64(len(content)), checksum: checksum})
	}
	return m
}

func (m *mirror) mustFinish(t *testing.T, folder string, p parallel.Progress) {
	t.Helper()
	err := m.download(t.Context(), folder, p)
	if err != nil || !m.complete(folder) {
		t.Fatalf("error %v, complete %v", err, m.complete(folder))
	}
	for _, f := range m.files {
		got, _ := os.ReadFile(f.in(folder))
		if !bytes.Equal(got, contentOf(f.path)) {
			t.Errorf("%s has the wrong content", f.path)
		}
	}
}

func sendHalf(w http.ResponseWriter) {
	content := contentOf(troublePath)
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = w.Write(content[:len(content)/2])
	_ = http.NewResponseController(w).Flush()
}

func TestDownloadWritesFilesCreditAndProgress(t *testing.T) {
	folder := t.TempDir()
	var lock sync.Mutex
	var furthest float64
	newMirror(t, nil).mustFinish(t, folder, func(_ string, done float64) {
		lock.Lock()
		defer lock.Unlock()
		furthest = max(furthest, done)
	})
	if furthest != 1 {
		t.Errorf("progress ended at %v", furthest)
	}
	var about dataset.About
	text, _ := os.ReadFile(filepath.Join(folder, dataset.AboutFile))
	err := json.Unmarshal(text, &about)
	if err != nil || about.Name != "London sample" || about.Credit != Credit || about.Synthetic {
		t.Errorf("description %s, error %v", text, err)
	}
}

func TestOnlyMissingAndDamagedFilesAreFetchedAgain(t *testing.T) {
	m := newMirror(t, nil)
	folder := t.TempDir()
	m.mustFinish(t, folder, parallel.Silent)
	removeErr := os.Remove(m.files[2].in(folder))
	spoilErr := os.WriteFile(m.files[5].in(folder), make([]byte, m.files[5].size), 0o666)
	if err := errors.Join(removeErr, spoilErr); err != nil {
		t.Fatal(err)
	}
	if m.complete(folder) {
		t.Error("complete with a file missing")
	}
	m.mustFinish(t, folder, parallel.Silent)
	again := m.requests.Load() - fileCount
	if again != 2 {
		t.Errorf("%d files were fetched again, want 2", again)
	}
}

func TestFailuresAreExplainedAndCanBeResumed(t *testing.T) {
	reply := func(content []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	}
	for name, c := range map[string]struct {
		trouble http.HandlerFunc
		want    string
	}{
		"missing":     {http.NotFound, "404"},
		"wrong bytes": {reply(bytes.ToUpper(contentOf(troublePath))), "damaged"},
		"too long":    {reply(append(contentOf(troublePath), 0)), "damaged"},
		"cut short":   {func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) }, "broke off"},
		"no answer":   {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "stalled"},
		"goes silent": {func(w http.ResponseWriter, r *http.Request) { sendHalf(w); <-r.Context().Done() }, "stalled"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t, c.trouble)
			folder := t.TempDir()
			if c.want == "stalled" {
				m.patience = 200 * time.Millisecond
			}
			err := m.download(t.Context(), folder, parallel.Silent)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Fatalf("error %v, want one with %q", err, c.want)
			}
			_, err = os.Stat(file{path: troublePath}.in(folder))
			if err == nil || m.complete(folder) {
				t.Error("the failed file looks finished")
			}
			m.trouble.Store(nil)
			m.patience = time.Minute
			m.mustFinish(t, folder, parallel.Silent)
		})
	}
}

func TestSlowConnectionIsNotAStall(t *testing.T) {
	m := newMirror(t, func(w http.ResponseWriter, _ *http.Request) {
		for range 40 {
			_, _ = w.Write([]byte(troublePath))
			_ = http.NewResponseController(w).Flush()
			time.Sleep(25 * time.Millisecond)
		}
	})
	m.patience = 750 * time.Millisecond
	m.mustFinish(t, t.TempDir(), parallel.Silent)
}

func TestCancelStopsInMidFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	folder := t.TempDir()
	m := newMirror(t, func(w http.ResponseWriter, r *http.Request) {
		sendHalf(w)
		cancel()
		<-r.Context().Done()
	})
	err := m.download(ctx, folder, parallel.Silent)
	if !errors.Is(err, context.Canceled) || m.complete(folder) {
		t.Errorf("error %v, complete %v", err, m.complete(folder))
	}
}

func TestDroppedConnectionIsExplained(t *testing.T) {
	m := newMirror(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	err := m.download(t.Context(), t.TempDir(), parallel.Silent)
	if !errors.Is(err, errUnreachable) {
		t.Errorf("error %v", err)
	}
}

func TestLondonListGivesTheExpectedLayout(t *testing.T) {
	counts := map[string]int{}
	for _, f := range london().files {
		if len(f.checksum) != 2*sha256.Size || f.size <= 0 || !filepath.IsLocal(f.in("")) {
			t.Errorf("bad entry %+v", f)
		}
		counts[filepath.Dir(f.in(""))+filepath.Ext(f.path)]++
	}
	const want = "map[..csv:1 neutral_front.jpg:102 neutral_front.tem:102 smiling_front.jpg:102]"
	got := fmt.Sprint(counts)
	if got != want {
		t.Errorf("files %s, want %s", got, want)
	}
	if Complete(t.TempDir()) {
		t.Error("an empty folder is complete")
	}
}
