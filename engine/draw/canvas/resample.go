package canvas

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
)

// flatten returns an image as opaque pixels that start at the origin.
func flatten(source image.Image, background color.NRGBA) *image.RGBA {
	if ready, ok := source.(*image.RGBA); ok && ready.Rect.Min == (image.Point{}) && ready.Opaque() {
		return ready
	}
	flat := image.NewRGBA(image.Rectangle{Max: source.Bounds().Size()})
	fill(flat, flat.Rect, background)
	draw.Draw(flat, flat.Rect, source, source.Bounds().Min, draw.Over)
	return flat
}

// stretch fills an area of page with source. It is several times faster than
// x/image/draw, whose sharp method also drops pixels when it reduces.
func stretch(page *image.RGBA, area image.Rectangle, source *image.RGBA, smooth bool) {
	smooth = smooth || area.Dx() < source.Rect.Dx()
	for source.Rect.Dx() >= 2*area.Dx() && source.Rect.Dy() >= 2*area.Dy() {
		half := image.NewRGBA(image.Rectangle{Max: source.Rect.Max.Div(2)})
		interpolate(half, half.Rect, source, true)
		source = half
	}
	interpolate(page, area, source, smooth)
}

// tap is a place between two neighbouring source pixels.
type tap struct {
	first, second int
	weight        uint64 // of the second, out of 256
}

func taps(from, to int, smooth bool) []tap {
	all := make([]tap, to)
	for i := range all {
		at := (2*i + 1) * from * 128 / to
		if smooth {
			at = max(at-128, 0)
			all[i].weight = uint64(at & 255)
		}
		all[i].first, all[i].second = at>>8, min(at>>8+1, from-1)
	}
	return all
}

// lanes masks four 8-bit channels that are spread over 16 bits each, so that one multiplication weighs them all.
const lanes = 0x00FF00FF00FF00FF

func spread(row []uint8, x int) uint64 {
	pixel := uint64(binary.LittleEndian.Uint32(row[4*x:]))
	return (pixel | pixel<<24) & lanes
}

func mix(a, b, weight uint64) uint64 {
	return (a*(256-weight) + b*weight + 0x0080008000800080) >> 8 & lanes
}

func interpolate(page *image.RGBA, area image.Rectangle, source *image.RGBA, smooth bool) {
	shown := area.Intersect(page.Rect)
	if shown.Empty() {
		return
	}
	across := taps(source.Rect.Dx(), area.Dx(), smooth)[shown.Min.X-area.Min.X:][:shown.Dx()]
	down := taps(source.Rect.Dy(), area.Dy(), smooth)[shown.Min.Y-area.Min.Y:][:shown.Dy()]
	between := make([]uint64, source.Rect.Dx())
	for y, v := range down {
		if y == 0 || v != down[y-1] {
			upper, lower := source.Pix[v.first*source.Stride:], source.Pix[v.second*source.Stride:]
			for x := range between {
				between[x] = mix(spread(upper, x), spread(lower, x), v.weight)
			}
		}
		row := page.Pix[page.PixOffset(shown.Min.X, shown.Min.Y+y):]
		for x, h := range across {
			pixel := mix(between[h.first], between[h.second], h.weight)
			binary.LittleEndian.PutUint32(row[4*x:], uint32(pixel|pixel>>24))
		}
	}
}

// embedded returns the pixels that a vector file should hold for a picture. A photograph
// keeps no more than the page can show. A crisp picture is enlarged by a whole
// factor, since many viewers smooth whatever they are given.
func (d *Drawing) embedded(p Picture) *image.RGBA {
	const crispDPI, enoughPixels = 200, 400 // along the longer side
	source := flatten(p.Image, d.Background)
	size := source.Rect.Max
	if shown := pixels(p.Box, d.DPI); p.Smooth && shown.X < size.X {
		size = shown
	} else if !p.Smooth {
		size = size.Mul(min(pixels(p.Box, crispDPI).X/size.X+1, max(8, enoughPixels/max(size.X, size.Y))))
	}
	resized := image.NewRGBA(image.Rectangle{Max: size})
	stretch(resized, resized.Rect, source, p.Smooth)
	return resized
}

// File returns a picture as a file for another to hold, and the name of its format.
func (d *Drawing) File(p Picture) (file []byte, format string, err error) {
	return encode(d.embedded(p), p.Smooth)
}

// encode returns a picture's file and the name of its format: JPEG for a large
// photograph, and otherwise PNG, with a palette if the colours are few.
func encode(pixels *image.RGBA, photograph bool) (file []byte, format string, err error) {
	var buffer bytes.Buffer
	if photograph && min(pixels.Rect.Dx(), pixels.Rect.Dy()) > 200 {
		err = jpeg.Encode(&buffer, pixels, &jpeg.Options{Quality: 95})
		return buffer.Bytes(), "jpeg", err
	}
	err = png.Encode(&buffer, indexed(pixels))
	return buffer.Bytes(), "png", err
}

// indexed returns the same picture with a palette, if one can hold all its colours.
func indexed(pixels *image.RGBA) image.Image {
	small := image.NewPaletted(pixels.Rect, nil)
	places := map[color.RGBA]uint8{}
	for i := range small.Pix {
		colour := color.RGBA{R: pixels.Pix[4*i], G: pixels.Pix[4*i+1], B: pixels.Pix[4*i+2], A: 255}
		place, known := places[colour]
		if !known {
			if len(places) == 256 {
				return pixels
			}
			place = uint8(len(places))
			places[colour], small.Palette = place, append(small.Palette, colour)
		}
		small.Pix[i] = place
	}
	return small
}
