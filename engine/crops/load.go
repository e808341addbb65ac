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

// Load makes the crops of the given rows of d, or of all its faces when rows is nil.
func Load(ctx context.Context, d *dataset.Dataset, rows []int, s Settings, p parallel.Progress) (*Set, error) {
	set, err := newSet(ctx, d, s)
	if err != nil {
		return nil, err
	}
	if rows == nil {
		rows = set.reuse(nil)
	}
	return set.fill(ctx, rows, p)
}

// Reload is Load of all the faces after an edit. It takes from previous, which may be nil, every crop
// whose file name, eyes and settings are the same, without looking at those files again.
func Reload(ctx context.Context, previous *Set, d *dataset.Dataset, s Settings, p parallel.Progress) (*Set, error) {
	set, err := newSet(ctx, d, s)
	if err != nil {
		return nil, err
	}
	return set.fill(ctx, set.reuse(previous), p)
}

func newSet(ctx context.Context, d *dataset.Dataset, s Settings) (*Set, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	l, how, err := chooseLayout(ctx, d, s)
	return &Set{W: l.size().X, H: l.size().Y, AsIs: !l.aligned(), How: how, Faces: make([]Crop, len(d.Faces)), layout: l, data: d}, err
}

func (s *Set) reuse(previous *Set) (missing []int) {
	same := previous != nil && previous.layout == s.layout && previous.data.Root == s.data.Root && len(previous.Faces) == len(s.Faces)
	for i, f := range s.data.Faces {
		if same && previous.Faces[i].Hash != (Hash{}) && previous.data.Faces[i].File == f.File && previous.data.Faces[i].Eyes == f.Eyes {
			s.Faces[i] = previous.Faces[i]
		} else {
			missing = append(missing, i)
		}
	}
	return missing
}

func (s *Set) fill(ctx context.Context, rows []int, p parallel.Progress) (*Set, error) {
	tick := p.Counter("Reading photos", len(rows))
	err := parallel.With(ctx, len(rows), func() *reader { return new(reader) }, func(r *reader, k int) error {
		defer tick()
		photo, _, err := r.grey(ctx, s.data, rows[k])
		if err != nil {
			s.Faces[rows[k]].Problem = problem(Unreadable, err.Error())
			return ctx.Err()
		}
		s.Faces[rows[k]] = s.layout.cut(photo, s.data.Faces[rows[k]])
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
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
