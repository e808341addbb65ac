package lgbp

import (
	"math/bits"
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/memory"
)

// Bins counts the 58 uniform patterns and one bin for all the rest.
const Bins = 59

// width is the room that one histogram takes: Bins, padded for the matrix product.
const width = matrix.TallyBins

var uniformPatterns = matrix.NewBinning(uniformBins())

func uniformBins() (binOf [256]uint8) {
	next := uint8(0)
	for pattern := range binOf {
		binOf[pattern] = Bins - 1
		p := uint8(pattern)
		if bits.OnesCount8(p^bits.RotateLeft8(p, 1)) <= 2 {
			binOf[pattern] = next
			next++
		}
	}
	return binOf
}

// Grid divides the patterns of a picture into regions. A count takes one byte, so a large region has several parts.
type Grid struct {
	w, h   int
	parts  []matrix.Places
	starts []int // of each region's parts, and the end of the last
}

// NewGrid divides pictures of w by h, less their border, into side by side regions.
func NewGrid(w, h, side int) *Grid {
	regions := make([][]uint32, side*side)
	for y := range h - 2 {
		for x := range w - 2 {
			region := y*side/(h-2)*side + x*side/(w-2)
			regions[region] = append(regions[region], uint32(y*matrix.Padded(w)+x))
		}
	}
	g := &Grid{w: w, h: h, starts: []int{0}}
	for _, region := range regions {
		for part := range slices.Chunk(region, matrix.MostTallied) {
			g.parts = append(g.parts, matrix.NewPlaces(part))
		}
		g.starts = append(g.starts, len(g.parts))
	}
	return g
}

// Regions is the number of histograms of one picture.
func (g *Grid) Regions() int { return len(g.starts) - 1 }

// Bytes is the memory that they take.
func (g *Grid) Bytes() int { return len(g.parts) * width }

// Histograms holds every face's counts, with all the faces of one part side by side.
type Histograms struct {
	Faces, Regions int // Regions runs over every filter
	grid           *Grid
	counts         []int8
}

// Reset makes room for a new set of faces, reusing storage.
func (h *Histograms) Reset(faces, filters int, grid *Grid) {
	h.Faces = faces
	h.Regions = filters * grid.Regions()
	h.grid = grid
	size := faces * filters * grid.Bytes()
	if len(h.counts) < size {
		h.counts = memory.Make[int8](size)
	}
}

// from returns the counts from the first face of a part on.
func (h *Histograms) from(filter, part int) []int8 {
	return h.counts[(filter*len(h.grid.parts)+part)*h.Faces*width:]
}

// read fills dst with each face's histogram of a region, and may use as much scratch space.
func (h *Histograms) read(dst, scratch []float32, region int) {
	filter := region / h.grid.Regions()
	starts := h.grid.starts[region%h.grid.Regions():]
	i8.Dequantize(dst, h.from(filter, starts[0])[:len(dst)], 1, matrix.TallyZero)
	for part := starts[0] + 1; part < starts[1]; part++ {
		i8.Dequantize(scratch, h.from(filter, part)[:len(dst)], 1, matrix.TallyZero)
		f32.Add(dst, dst, scratch)
	}
}

// Extractor fills in Histograms. Each goroutine needs its own.
type Extractor struct {
	responder *gabor.Responder
	codes     []uint8
}

// NewExtractor returns an extractor for the pictures of a grid.
func NewExtractor(filters []gabor.Filter, g *Grid) *Extractor {
	return &Extractor{
		responder: gabor.NewResponder(filters, g.w, g.h),
		codes:     make([]uint8, (g.h-3)*matrix.Padded(g.w)+g.w-2),
	}
}

// Extract stores the histograms of one face.
func (e *Extractor) Extract(into *Histograms, face int, pixels []float32) {
	e.responder.Load(pixels)
	for filter := range e.responder.Len() {
		power := e.responder.Power(filter) // it orders pixels as the magnitude does
		matrix.Patterns(e.codes, power.Data, power.Stride)
		for part, places := range into.grid.parts {
			counts := into.from(filter, part)[face*width:]
			uniformPatterns.Tally((*[width]int8)(counts), e.codes, places)
		}
	}
}
