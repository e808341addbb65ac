package output

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gaborscope/engine/dataset"
	"gaborscope/engine/safefile"
)

// ErrAmongData marks a folder in which output could replace the dataset's files, or later be taken for them.
var ErrAmongData = errors.New("holds the dataset's own files")

// Folder is a place for the output made from one dataset.
type Folder struct {
	Path        string
	data        *dataset.Dataset
	namedTables []string
}

// Open makes the folder. Inside a dataset it must be new or hold only earlier output, and it
// is marked so that it is never read as data. Named tables are those that the user chose by their path.
func Open(d *dataset.Dataset, folder string, namedTables ...string) (Folder, error) {
	f := Folder{folder, d, namedTables}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return f, fmt.Errorf("cannot make the output folder: %w", err)
	}
	marker := filepath.Join(folder, dataset.OutputMarker)
	switch {
	case sameFile(folder, d.Root):
	case !within(folder, d.Root) && !holdsPhotos(folder, d):
		return f, nil
	case sameFile(marker, marker):
		return f, nil
	case isEmpty(folder):
		return f, safefile.WriteBytes(marker, nil)
	}
	return f, fmt.Errorf("%s %w: choose a new folder for the output", folder, ErrAmongData)
}

// OpenNear is Open that turns to a subfolder where the folder itself holds data.
func OpenNear(d *dataset.Dataset, folder string, namedTables ...string) (Folder, error) {
	f, err := Open(d, folder, namedTables...)
	if errors.Is(err, ErrAmongData) {
		return Open(d, filepath.Join(folder, "Gaborscope output"), namedTables...)
	}
	return f, err
}

// File returns the path of a file in the folder, unless that is one of the dataset's tables.
func (f Folder) File(name string) (string, error) {
	file := filepath.Join(f.Path, name)
	return file, Spare(f.data, file, f.namedTables...)
}

// Spare refuses a path that is one of the tables that d was read from.
func Spare(d *dataset.Dataset, file string, namedTables ...string) error {
	tables := slices.Clone(namedTables)
	for _, t := range d.Import.Tables {
		tables = append(tables, filepath.Join(d.Root, t.File))
	}
	if slices.ContainsFunc(tables, func(table string) bool { return sameFile(table, file) }) {
		return fmt.Errorf("%s is a table of this dataset, and is never written over: choose another name or folder", file)
	}
	return nil
}

// holdsPhotos catches a folder outside the root that a link or a table leads to.
func holdsPhotos(folder string, d *dataset.Dataset) bool {
	seen := map[string]bool{}
	return slices.ContainsFunc(d.Faces, func(f dataset.Face) bool {
		home := path.Dir(f.File)
		defer func() { seen[home] = true }()
		return !seen[home] && sameFile(folder, filepath.Join(d.Root, home))
	})
}

func within(folder, root string) bool {
	folder, _ = filepath.Abs(folder) // it exists, so neither call can fail
	folder, _ = filepath.EvalSymlinks(folder)
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if sameFile(filepath.Dir(folder), root) {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

func isEmpty(folder string) bool {
	entries, err := os.ReadDir(folder)
	return err == nil && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
}
