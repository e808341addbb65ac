package crops

import (
	"bytes"
	"context"
	"image"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/crops/internal/cache"
	"gaborscope/engine/vision/picture"
)

// cutter makes one crop after another, reusing its buffers. Each goroutine has its own.
// With the zero layout it finds faces, and cuts none.
type cutter struct {
	data   *dataset.Dataset
	layout layout
	cache  *cache.Cache
	reader
	record []byte
}

// crop returns face i. Its pixels are valid until the next call, and it means nothing if ctx has ended.
func (c *cutter) crop(ctx context.Context, i int) Crop {
	f := &c.data.Faces[i]
	crop := c.cachedOrCut(ctx, i)
	crop.EyesFrom = f.EyesFrom
	if f.Eyes.Known() && !crop.Eyes.Known() {
		crop.Eyes = f.Eyes.Ordered()
	} else if crop.Eyes.Known() && !f.Eyes.Known() {
		crop.EyesFrom = Found
	}
	if crop.Doubtful {
		crop.EyesFrom = dataset.DoubtfulEyes
	}
	return crop
}

// photoState is a photo as it was just before it was read, so that one changed
// meanwhile is cached under a version that never returns.
type photoState struct {
	face    *dataset.Face
	version version
}

func (c *cutter) cachedOrCut(ctx context.Context, i int) Crop {
	state := photoState{face: &c.data.Faces[i]}
	if c.cache != nil {
		var err error
		if state.version, err = versionOf(c.data, i); err != nil {
			return Crop{Problem: ReadFailure{plainCause(err)}}
		}
	}
	return c.remembered(ctx, state, c.layout, func() Crop {
		if c.layout.mode == None {
			return c.resize(ctx, i)
		}
		return c.align(ctx, state, i)
	})
}

// remembered returns the cached crop in a layout, or makes and caches it.
// An unreadable photo is tried anew each time, since the cause may pass.
func (c *cutter) remembered(ctx context.Context, state photoState, l layout, compute func() Crop) Crop {
	if c.cache == nil {
		return compute()
	}
	key := l.key(state.face, state.version)
	record := c.cache.Get(key, c.record)
	if record != nil {
		c.record = record
		if crop, ok := parseRecord(record, l.size()); ok {
			return crop
		}
	}
	crop := compute()
	if crop.readable() && ctx.Err() == nil {
		c.record = appendRecord(c.record[:0], crop)
		c.cache.Put(key, c.record)
	}
	return crop
}

func (c *cutter) resize(ctx context.Context, i int) Crop {
	photo, err := c.grey(ctx, c.data, i)
	if err != nil {
		return Crop{Problem: ReadFailure{err}}
	}
	crop := hashed(photo)
	switch {
	case crop.Problem != nil:
	case sameShape(crop.Hash.Size, c.layout.size()):
		crop.fill(picture.ResizeGrey(photo, c.layout.size()))
	default:
		crop.Problem = OtherShape{crop.Hash.Size, c.layout.size()}
	}
	return crop
}

func (c *cutter) align(ctx context.Context, state photoState, i int) Crop {
	var photo *image.Gray
	find := func() Crop {
		data, err := c.read(c.data, i)
		if err != nil {
			return Crop{Problem: ReadFailure{err}}
		}
		var colour image.Image
		colour, photo, err = picture.DecodeBoth(ctx, data)
		if err != nil {
			return Crop{Problem: ReadFailure{err}}
		}
		crop := hashed(photo)
		if crop.Problem != nil {
			return crop
		}
		return look(crop, colour, state.face)
	}
	if c.layout == (layout{}) {
		return find()
	}
	crop := c.remembered(ctx, state, layout{}, find)
	if crop.Problem != nil {
		return crop
	}
	if photo == nil {
		var err error
		photo, err = c.grey(ctx, c.data, i)
		if err != nil {
			return Crop{Problem: ReadFailure{err}}
		}
	}
	c.layout.cut(&crop, photo)
	return crop
}

// cut gives its pixels to a crop whose face is known.
func (l layout) cut(crop *Crop, photo *image.Gray) {
	if l.mode == ByEyes {
		crop.Anchor = crop.Eyes
	}
	fitted := crop.Anchor != crop.Eyes
	if l.mode == ByFace && fitted {
		crop.Anchor = crop.Mesh.Upright(crop.Anchor)
	}
	switch {
	case l.mode != ByShape:
		crop.fill(align.Grey(photo, crop.Anchor, l.Frame))
	case crop.Mesh == nil:
		crop.Problem = NoMesh
	default:
		crop.fill(warped(photo, crop.Mesh.Unpack(), l.Frame))
	}
}

// hashed starts the crop of a photo.
func hashed(photo *image.Gray) Crop {
	crop := Crop{Hash: Hash{photo.Rect.Size(), checksum(photo.Pix)}}
	if constant(photo.Pix) {
		crop.Problem = BlankImage
	}
	return crop
}

func (c *Crop) fill(face *image.Gray) {
	if constant(face.Pix) {
		c.Problem = BlankFace
	} else {
		c.Pix = face.Pix
	}
}

func constant(pix []uint8) bool { return bytes.Equal(pix[1:], pix[:len(pix)-1]) }
