package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// The limits on the whole cache.
const (
	maxBytes = 2_000_000_000
	maxFiles = 2000
)

// trim removes the files that have gone longest unused, until the rest are within the limits.
func trim(folder string, bytes int64, count int) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		bytes -= file.Size()
		if bytes < 0 || i >= count {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
