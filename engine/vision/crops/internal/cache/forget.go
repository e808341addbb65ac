package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Forget deletes an owner's values, with any pack that was left half written.
func Forget(owner string) (err error) {
	c := Open(owner)
	if c == nil {
		return nil
	}
	files, _ := os.ReadDir(c.folder) // absent until the first value
	for _, file := range files {
		if strings.Contains(file.Name(), c.prefix) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.folder, file.Name())))
		}
	}
	return err
}
