package dataset

import "slices"

// Find returns the place of a file among the faces.
func (d *Dataset) Find(file string) (int, bool) {
	i := slices.IndexFunc(d.Faces, func(f Face) bool { return f.File == file })
	return i, i >= 0
}

// People is the number of different subjects.
func (d *Dataset) People() int {
	seen := map[string]bool{}
	for _, f := range d.Faces {
		seen[f.Subject] = true
	}
	return len(seen)
}
