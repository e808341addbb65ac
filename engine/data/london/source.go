package london

import (
	"context"
	_ "embed"
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/parallel"
)

const (
	// Host is the only server that Download asks for files.
	Host = "raw.githubusercontent.com"
	// Credit must be shown with the photos and on figures made from them.
	Credit = "Face Research Lab London Set, DeBruine and Jones (2017), doi:10.6084/m9.figshare.5047666, CC BY 4.0"

	londonURL = "https://" + Host + "/debruine/webmorphR.stim/fa8b78fda2d659bb74ce62fcd99c4407551d2a77"
)

//go:embed london-download.csv
var londonList string

var london = sync.OnceValue(func() source {
	files, err := parseList(londonList)
	if err != nil {
		panic(err) // the list is compiled in, and a test reads it
	}
	return source{
		baseURL: londonURL, files: files, transport: newTransport(),
		patience: 30 * time.Second, firstPause: time.Second,
	}
})

// Download fetches the sample into folder. Files that are already there and
// intact are kept, so calling it again resumes an interrupted download.
func Download(ctx context.Context, folder string, p parallel.Progress) error {
	return london().download(ctx, folder, p)
}

// Size is the number of bytes in a whole download.
func Size() int64 { return london().size() }

// Complete reports whether a download into folder has finished. To be quick it
// checks only sizes; Download checks the contents too.
func Complete(folder string) bool { return london().complete(folder) }

// source is a list of files on one server.
type source struct {
	baseURL    string
	files      []file
	transport  *http.Transport
	patience   time.Duration // how long the server may stay silent
	firstPause time.Duration // before a file is asked for again
}

type file struct {
	path     string // on the server
	size     int64
	checksum string // SHA-256, in hexadecimal
}

// in is the file's place on disk, which leaves out the server's top folder.
func (f file) in(folder string) string {
	_, name, _ := strings.Cut(f.path, "/")
	return filepath.Join(folder, name)
}

func parseList(text string) ([]file, error) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		return nil, err
	}
	var files []file
	for _, row := range rows[1:] {
		size, err := strconv.ParseInt(row[1], 10, 64)
		if err != nil {
			return nil, fmt.Errorf("size of %s: %w", row[0], err)
		}
		files = append(files, file{path: row[0], size: size, checksum: row[2]})
	}
	return files, nil
}

func (s source) size() (total int64) {
	for _, f := range s.files {
		total += f.size
	}
	return total
}

func (s source) complete(folder string) bool {
	for _, f := range s.files {
		info, err := os.Stat(f.in(folder))
		if err != nil || info.Size() != f.size {
			return false
		}
	}
	_, err := os.Stat(filepath.Join(folder, dataset.AboutFile))
	return err == nil
}
