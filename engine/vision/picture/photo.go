package picture

import (
	"cmp"
	"context"
	"image"
	"image/draw"
)

// Photo is a decoded file: upright and opaque, with 8 bits a channel, and starting at (0, 0). It shares no memory
// with the file, but its images may share theirs. It is for one goroutine.
type Photo struct {
	Depth  Depth
	Levels Span // the samples that became black and white; zero for a shallow file
	Doubt  ColourDoubt

	flat        image.Image // not yet upright, nor converted by the table
	orientation int
	table       *colourTable // nil for sRGB
	stored      image.Image
	luma        *image.Gray
}

// Read decodes an image file's content, and gives up part-way when ctx ends.
func Read(ctx context.Context, data []byte, levels SetLevels) (*Photo, error) {
	p := new(Photo)
	if err := guarded(ctx, func() error { return p.read(ctx, data, levels) }); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Photo) read(ctx context.Context, data []byte, levels SetLevels) error {
	file, err := open(ctx, data)
	if err != nil {
		return err
	}
	space := statedSpace(file.content)
	if space.isHDR() {
		return errHDR
	}
	p.Depth = file.depth
	if p.Depth != Shallow && levels != nil {
		if p.Levels, err = levels(p.Depth); err != nil {
			return err
		}
	}
	img, err := file.pixels(ctx, func(own Span) Span {
		p.Levels = cmp.Or(p.Levels, p.Depth.Levels(own))
		return p.Levels
	})
	if err != nil {
		return err
	}
	if space == (colourSpace{}) && claimsAdobeRGB(file.content) {
		p.Doubt = AdobeWithoutProfile
	}
	p.orientation = orientation(file.content)
	p.flat = opaque(p.takeColours(img, space))
	p.flat.At(p.flat.Bounds().Dx()-1, p.flat.Bounds().Dy()-1) // pixels that a library left short panic here, not later
	return nil
}

// takeColours keeps the table for later, when it is known which part of the photo is wanted.
// The rare kinds of image for which that will not do are converted at once.
func (p *Photo) takeColours(img image.Image, space colourSpace) image.Image {
	c, err := space.toSRGB()
	inks, isCMYK := img.(*image.CMYK)
	switch {
	case err != nil || c.inks != nil && !isCMYK:
		p.Doubt = UnusableProfile
	case c.inks != nil:
		return printed(inks, c.inks)
	case c.table == nil:
	case !isOpaque(img): // the backdrop must be the same grey in every space
		plain := image.NewNRGBA(img.Bounds())
		draw.Draw(plain, plain.Rect, img, plain.Rect.Min, draw.Src)
		c.table.apply(plain.Pix)
		return plain
	default:
		p.table = c.table
	}
	if grey, isGrey := img.(*image.Gray); isGrey && p.table != nil {
		p.table.applyToGreys(grey.Pix)
		p.table = nil
	}
	return img
}

// Bounds returns the photo's area.
func (p *Photo) Bounds() image.Rectangle { return uprightArea(p.flat, p.orientation) }

// Stored returns the photo without regard to its colour profile, which is quicker and will do for finding a face.
func (p *Photo) Stored() image.Image {
	if p.stored == nil {
		p.stored = upright(p.flat, p.orientation)
	}
	return p.stored
}

// Luma returns the brightness of Stored, in rows that have no gaps between them.
func (p *Photo) Luma() *image.Gray {
	switch {
	case p.luma != nil:
	case p.stored != nil && p.stored.ColorModel() == p.flat.ColorModel():
		p.luma = Grey(p.stored)
	default: // no turned photo is at hand, or converting its colours has rounded the brightness
		p.luma = upright(Grey(p.flat), p.orientation).(*image.Gray)
	}
	return p.luma
}

// Colour returns the photo in sRGB.
func (p *Photo) Colour() image.Image {
	if p.table == nil {
		return p.Stored()
	}
	return p.converted(p.Stored(), p.Bounds())
}

// Thumbnail is Shrink of Colour, but converts only the small picture.
func (p *Photo) Thumbnail(longest int) image.Image {
	small := Shrink(p.Stored(), longest)
	if p.table == nil {
		return small
	}
	return p.converted(small, small.Bounds())
}

// Grey returns the brightness, in sRGB, of at least an area of the photo.
func (p *Photo) Grey(area image.Rectangle) *image.Gray {
	if p.table == nil {
		return p.Luma()
	}
	return Grey(p.converted(p.Stored(), area))
}

func (p *Photo) converted(stored image.Image, area image.Rectangle) *image.RGBA {
	part := image.NewRGBA(area)
	draw.Draw(part, area, stored, area.Min, draw.Src)
	p.table.apply(part.Pix)
	return part
}
