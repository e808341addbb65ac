package crops

import (
	"bytes"
	"context"
	"image"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/crops/internal/cache"
	"gaborscope/engine/vision/eyes"
	"gaborscope/engine/vision/picture"
)

// cutter makes one crop after another, reusing its buffers. Each goroutine has its own.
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
		photo, err := c.grey(ctx, c.data, i)
		if err != nil {
			return Crop{Problem: ReadFailure{err}}
		}
		return c.cut(ctx, photo, state)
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

func (c *cutter) cut(ctx context.Context, photo *image.Gray, state photoState) Crop {
	size := photo.Rect.Size()
	crop := Crop{Hash: Hash{size, checksum(photo.Pix)}}
	switch {
	case constant(photo.Pix):
		crop.Problem = BlankImage
		return crop
	case c.layout.aligned():
		locate := func() Crop { return withEyes(ctx, crop, photo, state.face.Eyes) }
		crop = c.remembered(ctx, state, layout{}, locate)
		if crop.Problem != nil {
			return crop
		}
		crop.Pix = align.Grey(photo, crop.Eyes, face.Frame(c.layout)).Pix
	case sameShape(size, c.layout.size()):
		crop.Pix = picture.ResizeGrey(photo, c.layout.size()).Pix
	default:
		crop.Problem = OtherShape{size, c.layout.size()}
		return crop
	}
	if constant(crop.Pix) {
		crop.Pix = nil
		crop.Problem = BlankFace
	}
	return crop
}

func constant(pix []uint8) bool { return bytes.Equal(pix[1:], pix[:len(pix)-1]) }

const leastEyeDistance = 2 // pixels

// withEyes gives crop its eyes, or the problem that it has none to believe.
func withEyes(ctx context.Context, crop Crop, photo *image.Gray, given face.Eyes) Crop {
	size := photo.Rect.Size()
	switch {
	case !given.Known():
		var confidence eyes.Confidence
		crop.Eyes, confidence = eyes.Find(ctx, photo)
		if confidence == eyes.NotFound {
			crop.Problem = EyesNotFound
		}
		crop.Doubtful = confidence == eyes.Doubtful
	case !given.Within(size):
		crop.Problem = EyesOutside{size}
	case given.Distance() < leastEyeDistance:
		crop.Problem = EyesTooClose
	case given.Span > 0:
		crop.Eyes = given.Ordered()
	default:
		crop.Eyes = eyes.WithSpan(photo, given.Ordered())
	}
	return crop
}
