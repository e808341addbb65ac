package network

import (
	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
)

func sum(out *tensor, in []*tensor, _ *workspace) { f32.Add(out.data, in[0].data, in[1].data) }

func halveByMax(out *tensor, in []*tensor, _ *workspace) {
	for y := range out.height {
		matrix.MaxPool(out.row(y), in[0].row(2*y), in[0].row(2*y+1), out.pixelStride)
	}
}

// flatten lists the inputs' values one after another, without padding.
func flatten(out *tensor, in []*tensor, _ *workspace) {
	rest := out.data
	for _, part := range in {
		if part.pixelStride == part.channels {
			rest = rest[copy(rest, part.data):]
			continue
		}
		for start := 0; start < len(part.data); start += part.pixelStride {
			rest = rest[copy(rest, part.data[start:][:part.channels]):]
		}
	}
}

// scaleBy multiplies a list by factors, which repeat if they are fewer.
func scaleBy(factors []float32) operation {
	return func(out *tensor, in []*tensor, _ *workspace) {
		if len(factors) == 1 {
			f32.Scale(out.data, in[0].data, factors[0])
			return
		}
		for start := 0; start < len(out.data); start += len(factors) {
			f32.Mul(out.data[start:][:len(factors)], in[0].data[start:][:len(factors)], factors)
		}
	}
}

// resizeBilinear takes pixels' centres to lie at halves, and repeats the edges.
func resizeBilinear(out *tensor, in []*tensor, _ *workspace) {
	source := in[0]
	place := func(i, from, to int) float32 {
		centre := (float32(i)+0.5)*float32(from)/float32(to) - 0.5
		return min(max(centre, 0), float32(from-1))
	}
	for y := range out.height {
		sourceY := place(y, source.height, out.height)
		for x := range out.width {
			source.interpolate(out.pixel(x, y), place(x, source.width, out.width), sourceY)
		}
	}
}

// interpolate sets dst to the features at a place within the outermost pixels' centres.
func (t *tensor) interpolate(dst []float32, x, y float32) {
	column := min(int(x), t.width-2)
	row := min(int(y), t.height-2)
	right := x - float32(column)
	down := y - float32(row)
	f32.Scale(dst, t.pixel(column, row), (1-right)*(1-down))
	f32.AddScaled(dst, right*(1-down), t.pixel(column+1, row))
	f32.AddScaled(dst, (1-right)*down, t.pixel(column, row+1))
	f32.AddScaled(dst, right*down, t.pixel(column+1, row+1))
}
