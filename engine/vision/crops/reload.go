package crops

import (
	"bytes"
	"context"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops/internal/cache"
)

// fewEdits are cut again sooner than a large cache is opened.
const fewEdits = 4

// Reload is Load of all the faces after an edit. It takes from previous, which may be nil, every crop whose
// file name, eyes and layout are the same. It does not look at those files again: to notice changed photos, pass nil.
func Reload(ctx context.Context, previous *Set, d *dataset.Dataset, s Settings, p parallel.Progress) (*Set, error) {
	l := newLoader(d, s, p)
	if previous == nil || previous.question != l.set.question || !samePhotos(previous.data, d) {
		if err := l.choose(ctx); err != nil {
			return nil, err
		}
		return l.finish(ctx, l.reuse(previous))
	}
	l.set.adopt(previous.choice)
	missing := l.reuse(previous)
	if len(missing) <= fewEdits {
		l.shelf = func() *cache.Shelf { return nil }
	}
	return l.finish(ctx, missing)
}

func samePhoto(a, b *dataset.Face) bool { return a.File == b.File && bytes.Equal(a.Pixels, b.Pixels) }

func samePhotos(a, b *dataset.Dataset) bool {
	same := a.Root == b.Root && len(a.Faces) == len(b.Faces)
	for i := 0; same && i < len(a.Faces); i++ {
		same = samePhoto(&a.Faces[i], &b.Faces[i])
	}
	return same
}

// reuse copies the crops of previous that still hold, and returns the other rows.
func (l *loader) reuse(previous *Set) (missing []int) {
	s := l.set
	if previous == nil || previous.choice.layout != s.choice.layout || previous.data.Root != s.data.Root {
		previous = &Set{data: &dataset.Dataset{}}
	}
	old, k := previous.data.Faces, 0
	for i := range s.data.Faces {
		f := &s.data.Faces[i]
		for k < len(old) && old[k].File != f.File && dataset.Compare(old[k].File, f.File) < 0 { // both lists are in this order
			k++
		}
		if k < len(old) && samePhoto(&old[k], f) && old[k].Eyes == f.Eyes && old[k].EyesFrom == f.EyesFrom && previous.Faces[k].made() &&
			(!previous.Faces[k].dependsOnLabels() || previous.data.IsProfile(k) == s.data.IsProfile(i)) {
			s.Faces[i] = previous.Faces[k]
			k++
		} else {
			missing = append(missing, i)
		}
	}
	return missing
}

func (c *Crop) dependsOnLabels() bool { return c.Doubtful || c.Problem == UnclearProfile }
