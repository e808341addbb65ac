package widgets

import (
	"image"
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/picture"
)

// prefetcher holds just the few large pictures that are wanted. Its methods are for the UI thread.
type prefetcher struct {
	load    func(id int) image.Image
	loaded  func(id int)
	wanted  []int
	kept    map[int]image.Image
	loading map[int]bool
}

func newPrefetcher(load func(id int) image.Image, loaded func(id int)) *prefetcher {
	return &prefetcher{load: load, loaded: loaded, kept: map[int]image.Image{}, loading: map[int]bool{}}
}

func (p *prefetcher) has(id int) bool {
	_, isKept := p.kept[id]
	return isKept
}

// want takes the most urgent first.
func (p *prefetcher) want(ids []int) {
	p.wanted = ids
	maps.DeleteFunc(p.kept, func(id int, _ image.Image) bool { return !slices.Contains(ids, id) })
	p.next()
}

func (p *prefetcher) next() {
	const mostAtOnce = 2
	for _, id := range p.wanted {
		if len(p.loading) == mostAtOnce || p.loading[id] || p.has(id) {
			continue
		}
		p.loading[id] = true
		go func() {
			img := readyPicture(p.load, id)
			fyne.Do(func() { p.keep(id, img) })
		}()
	}
}

func (p *prefetcher) keep(id int, img image.Image) {
	delete(p.loading, id)
	p.kept[id] = img
	p.loaded(id)
	p.next()
}

// readyPicture returns a picture in the form that the graphics card takes, or nil.
func readyPicture(load func(id int) image.Image, id int) (img image.Image) {
	_ = parallel.Guard(func() error { // a picture that cannot be shown is nil
		loaded := load(id)
		if loaded != nil {
			img = picture.RGBA(loaded, loaded.Bounds())
		}
		return nil
	})
	return img
}
