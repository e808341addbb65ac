package crops

import (
	"context"
	"fmt"
	"image"
	"slices"

	"gaborscope/engine/dataset"
	"gaborscope/engine/face"
	"gaborscope/engine/parallel"
	"gaborscope/engine/picture"
)

// layout is the way every crop of a set is made: exactly one of its fields is set.
type layout struct {
	frame face.Frame  // faces are aligned to this
	asIs  image.Point // images of this size are taken as they are
}

func (l layout) aligned() bool { return l.frame != face.Frame{} }

func (l layout) size() image.Point {
	if l.aligned() {
		return image.Pt(l.frame.W, l.frame.H)
	}
	return picture.Fit(l.asIs, MaxAsIsSide)
}

const sampleSize = 15

// chooseLayout returns the layout and the reason for it. It looks at the same few photos whichever rows are wanted.
func chooseLayout(ctx context.Context, d *dataset.Dataset, s Settings) (layout, string, error) {
	byEyes := layout{frame: s.Frame}
	if s.Align == ByEyes || s.Align != None && !d.Aligned && annotated(d) {
		return byEyes, "Aligned by the eyes.", nil
	}
	sample, err := readSample(ctx, d)
	if err != nil {
		return layout{}, "", err
	}
	size, count := commonestSize(sample)
	if s.Align != None && (count < len(sample)-1 || max(size.X, size.Y) > MaxAsIsSide) {
		return byEyes, "Aligned by the eyes.", nil
	}
	return layout{asIs: size}, fmt.Sprintf("Taken as they are, %d x %d pixels.", size.X, size.Y), nil
}

func annotated(d *dataset.Dataset) bool {
	return slices.ContainsFunc(d.Faces, func(f dataset.Face) bool { return f.Eyes.Known() && f.EyesFrom != "edited" })
}

func readSample(ctx context.Context, d *dataset.Dataset) ([]image.Point, error) {
	sizes := make([]image.Point, min(sampleSize, len(d.Faces)))
	err := parallel.For(ctx, len(sizes), func(k int) error {
		if photo, _, err := new(reader).grey(ctx, d, k*len(d.Faces)/len(sizes)); err == nil {
			sizes[k] = photo.Rect.Size()
		}
		return nil
	})
	return sizes, err
}

func commonestSize(sizes []image.Point) (size image.Point, count int) {
	counts := map[image.Point]int{}
	for _, s := range sizes {
		if counts[s]++; counts[s] > count {
			size, count = s, counts[s]
		}
	}
	return size, count
}
