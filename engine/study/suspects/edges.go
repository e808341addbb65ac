package suspects

import (
	"math"

	"gaborscope/engine/study"
)

// A face is described by the strength of its edges in four directions, in each cell of a grid.
const (
	cellsAcross = 8
	cellsDown   = 10
	directions  = 4
	edgeLength  = cellsAcross * cellsDown * directions
)

// edges describes faces. Each goroutine needs its own.
type edges struct {
	faces           *study.Faces
	pixels, halfway []float32
}

func newEdges(faces *study.Faces) *edges {
	size := faces.W * faces.H
	return &edges{faces: faces, pixels: make([]float32, size), halfway: make([]float32, size)}
}

// smooth blurs by 1, 2, 1 between values a step apart.
func smooth(dst, src []float32, step int) {
	copy(dst, src)
	for i := step; i < len(src)-step; i++ {
		dst[i] = (src[i-step] + 2*src[i] + src[i+step]) / 4
	}
}

func (e *edges) describe(dst []float32, sample int) {
	w := e.faces.W
	h := e.faces.H
	p := e.pixels
	e.faces.Crops.Normalised(p, e.faces.Rows[sample])
	for range 2 {
		smooth(e.halfway, p, 1)
		smooth(p, e.halfway, w)
	}
	for y := 1; y < h-1; y++ {
		for x := 1; x < w-1; x++ {
			i := y*w + x
			across := float64(p[i+1] - p[i-1])
			down := float64(p[i+w] - p[i-w])
			cell := dst[(y*cellsDown/h*cellsAcross+x*cellsAcross/w)*directions:]
			for k, change := range [directions]float64{across, down, across + down, across - down} {
				cell[k] += float32(math.Abs(change))
			}
		}
	}
	for k, sum := range dst {
		dst[k] = float32(math.Sqrt(float64(sum)))
	}
}
