package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gaborscope/engine/data/table"
	"gaborscope/engine/vision/crops"
)

// Delete removes a project, its faces from the cache, and what was unpacked for it and serves no other project.
// The user's own photos and tables stay.
func (l Library) Delete(e Entry) error {
	p, err := hold(e.Folder)
	if err != nil {
		return fmt.Errorf("%s %w", e.Name, err)
	}
	err = errors.Join(e.Source.forgetFaces(), l.deleteUnpacked(e))
	if err := errors.Join(err, p.Close()); err != nil {
		return err // the project stays listed, so that this can be tried again
	}
	return os.RemoveAll(e.Folder)
}

func (s Source) forgetFaces() (err error) {
	const mostAbove = 3 // a table's photos may start from its folder, or from one of the two above that
	for _, path := range append(slices.Clone(s.AlsoCached), s.Path) {
		err = errors.Join(err, crops.Forget(path))
		isTable := table.HasExtension(path)
		for above := 0; above < mostAbove && isTable; above++ {
			path = filepath.Dir(path)
			err = errors.Join(err, crops.Forget(path))
		}
	}
	return err
}

func (l Library) deleteUnpacked(e Entry) (err error) {
	others := slices.DeleteFunc(l.Recent(), func(other Entry) bool { return other.Folder == e.Folder })
	parcels, _ := os.ReadDir(l.shelf()) // absent until the first
	for _, parcel := range parcels {
		unpacked := filepath.Join(l.shelf(), parcel.Name())
		uses := func(e Entry) bool { return e.Source.cameFrom(unpacked) || inside(unpacked, e.Source.Path) }
		isHalfUnpacked := e.Source.Receipt != nil && strings.HasPrefix(parcel.Name(), e.Source.Receipt.ID+"-")
		if isHalfUnpacked || uses(e) && !slices.ContainsFunc(others, uses) {
			err = errors.Join(err, os.RemoveAll(unpacked))
		}
	}
	return err
}
