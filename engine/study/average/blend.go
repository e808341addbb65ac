package average

import "image"

// blend sums warped photos. Each counts only where it reaches, so no photo's edge shows as a seam.
// The sums are whole numbers, and so do not depend on the order.
type blend struct {
	size   image.Point
	pixels []weighted
}

type weighted struct {
	colour [3]uint64
	weight uint64
}

const onePhoto = 255 // as a weight

func newBlend(size image.Point) blend {
	return blend{size: size, pixels: make([]weighted, size.X*size.Y)}
}

func (b blend) add(warped *image.NRGBA, fadeAtEdges bool) {
	for i := range b.pixels {
		pixel := warped.Pix[4*i:][:4]
		weight := uint64(onePhoto)
		if fadeAtEdges {
			weight = uint64(pixel[3])
		}
		sum := &b.pixels[i]
		sum.colour[0] += weight * uint64(pixel[0])
		sum.colour[1] += weight * uint64(pixel[1])
		sum.colour[2] += weight * uint64(pixel[2])
		sum.weight += weight
	}
}

// picture returns the mean. Where the photos run out, it fades into a plain backdrop.
func (b blend) picture() *image.RGBA {
	const enough = onePhoto / 2
	backdrop := b.backdrop()
	mean := image.NewRGBA(image.Rectangle{Max: b.size})
	for i, sum := range b.pixels {
		weight := max(sum.weight, enough)
		for c, total := range sum.colour {
			mean.Pix[4*i+c] = uint8((total + (weight-sum.weight)*backdrop[c] + weight/2) / weight)
		}
		mean.Pix[4*i+3] = 0xff
	}
	return mean
}

// backdrop is the mean colour of the picture's two sides, or mid-grey if no photo reaches them.
func (b blend) backdrop() (colour [3]uint64) {
	total := weighted{colour: [3]uint64{128, 128, 128}, weight: 1}
	side := b.size.X/8 + 1
	for i, sum := range b.pixels {
		x := i % b.size.X
		if x < side || x >= b.size.X-side {
			total.weight += sum.weight
			for c := range colour {
				total.colour[c] += sum.colour[c]
			}
		}
	}
	for c := range colour {
		colour[c] = total.colour[c] / total.weight
	}
	return colour
}
