package widgets

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	lru "github.com/hashicorp/golang-lru/v2"

	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/picture"
)

// thumbnailsKept of up to 256 pixels a side take at most 160 MB.
const thumbnailsKept = 600

// thumbnails loads the pictures that are on screen, a few at a time, and remembers the latest.
// Its methods are for the UI thread.
type thumbnails struct {
	load    func(id int) image.Image
	loaded  func(id int)
	kept    *lru.Cache[int, image.Image]
	wanted  []int
	loading map[int]bool
}

func newThumbnails(load func(id int) image.Image, loaded func(id int)) *thumbnails {
	kept, _ := lru.New[int, image.Image](thumbnailsKept) // fails only for a size below 1
	return &thumbnails{load: load, loaded: loaded, kept: kept, loading: map[int]bool{}}
}

// want replaces the queue, so that nothing scrolled past is loaded.
func (t *thumbnails) want(ids []int) {
	t.wanted = slices.DeleteFunc(slices.Clone(ids), func(id int) bool { return t.loading[id] || t.kept.Contains(id) })
	t.next()
}

// next loads in batches, since each trip through the UI thread costs a frame.
func (t *thumbnails) next() {
	const batchSize = 8
	for len(t.wanted) > 0 && len(t.loading) < batchSize*parallel.Workers() {
		batch := t.wanted[:min(batchSize, len(t.wanted))]
		t.wanted = t.wanted[len(batch):]
		for _, id := range batch {
			t.loading[id] = true
		}
		go func() {
			images := make([]image.Image, len(batch))
			for i, id := range batch {
				images[i] = t.ready(id)
			}
			fyne.Do(func() { t.keep(batch, images) })
		}()
	}
}

// ready returns the picture in the form that the graphics card takes, or nil.
func (t *thumbnails) ready(id int) (img image.Image) {
	_ = parallel.Guard(func() error { // a picture that cannot be shown leaves its cell empty
		loaded := t.load(id)
		if loaded != nil {
			img = picture.RGBA(loaded, loaded.Bounds())
		}
		return nil
	})
	return img
}

func (t *thumbnails) keep(ids []int, images []image.Image) {
	for i, id := range ids {
		delete(t.loading, id)
		t.kept.Add(id, images[i])
		t.loaded(id)
	}
	t.next()
}
