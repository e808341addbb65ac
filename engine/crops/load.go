package crops

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"gaborscope/engine/dataset"
	"gaborscope/engine/face"
	"gaborscope/engine/parallel"
	"gaborscope/engine/picture"
)

// recipe is what one crop of a layout depends on.
type recipe struct {
	Photo version
	Given face.Eyes
}

// Load makes the crops of the given rows of d, or of all its faces when rows is nil.
func Load(ctx context.Context, d *dataset.Dataset, rows []int, s Settings, p parallel.Progress) (*Set, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	l, how, err := chooseLayout(ctx, d, s)
	if err != nil {
		return nil, err
	}
	if rows == nil {
		for i := range d.Faces {
			rows = append(rows, i)
		}
	}
	set := &Set{W: l.size().X, H: l.size().Y, AsIs: !l.aligned(), How: how, Faces: make([]Crop, len(d.Faces)), layout: l}
	tick := p.Counter("Reading photos", len(rows))
	err = parallel.With(ctx, len(rows), func() *reader { return new(reader) }, func(r *reader, k int) error {
		defer tick()
		crop, f := &set.Faces[rows[k]], d.Faces[rows[k]]
		photo, v, err := r.grey(ctx, d, rows[k])
		if err != nil {
			crop.Problem = problem(Unreadable, err.Error())
			return ctx.Err()
		}
		*crop = l.cut(photo, f)
		crop.madeFrom = recipe{v, f.Eyes}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return set, nil
}

func (l layout) cut(photo *image.Gray, f dataset.Face) Crop {
	size := photo.Rect.Size()
	crop := Crop{Eyes: f.Eyes.Ordered(), EyesFrom: f.EyesFrom, Hash: Hash{size, checksum(photo.Pix)}}
	switch {
	case bytes.Equal(photo.Pix[1:], photo.Pix[:len(photo.Pix)-1]):
		crop.Problem = problem(Blank, "the image is all one shade")
	case l.aligned() && f.Eyes.Known():
		crop.Pix = face.Align(photo, crop.Eyes, l.frame).Pix
	case l.aligned():
		crop.Problem = problem(NoEyes, "none are annotated")
	case size != l.asIs:
		crop.Problem = problem(WrongSize, fmt.Sprintf("it is %d x %d pixels and the others are %d x %d", size.X, size.Y, l.asIs.X, l.asIs.Y))
	default:
		crop.Pix = picture.ShrinkGrey(photo, MaxAsIsSide).Pix
	}
	return crop
}
