package home

import (
	"os"
	"path/filepath"
)

// Folder is the place for all that the program keeps for this user, apart from its cache.
func Folder() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "gaborscope"), err
}
