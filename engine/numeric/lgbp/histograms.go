package lgbp

import (
	"math/bits"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/matrix"
)

// Bins counts the 58 uniform patterns and one bin for all the rest.
const Bins = 59

// Width is the room that one histogram takes: Bins, padded for the matrix product.
const Width = 64

var binOf = func() (table [256]uint8) {
	next := uint8(0)
	for pattern := range table {
		table[pattern] = Bins - 1
		p := uint8(pattern)
		if bits.OnesCount8(p^bits.RotateLeft8(p, 1)) <= 2 {
			table[pattern] = next
			next++
		}
	}
	return table
}()

// Histograms holds every face's counts, with all the faces of one region side by side.
type Histograms struct {
	Faces, Regions int // Regions runs over every filter
	counts         []int16
}

// Reset makes room for a new set of faces, reusing storage.
func (h *Histograms) Reset(faces, regions int) {
	h.Faces, h.Regions = faces, regions
	size := faces * regions * Width
	if cap(h.counts) < size {
		h.counts = make([]int16, size)
	}
}

func (h *Histograms) at(region, face int) *[Width]int16 {
	return (*[Width]int16)(h.counts[(region*h.Faces+face)*Width:])
}

// Extractor fills in Histograms. Each goroutine needs its own.
type Extractor struct {
	responder *gabor.Responder
	grid      int
	codes     []uint8
	rowRegion []int    // the first region of each row of patterns
	columns   []column // in an order that visits the regions in turn
	counts    [][Width]int16
}

type column struct{ x, region uint16 }

// NewExtractor returns an extractor that divides pictures of w by h into grid by grid regions.
func NewExtractor(filters []gabor.Filter, w, h, grid int) *Extractor {
	e := &Extractor{
		responder: gabor.NewResponder(filters, w, h),
		grid:      grid,
		codes:     make([]uint8, (h-3)*matrix.Padded(w)+w-2),
		counts:    make([][Width]int16, grid*grid),
	}
	for y := range h - 2 {
		e.rowRegion = append(e.rowRegion, y*grid/(h-2)*grid)
	}
	// Neighbours mostly share a pattern, and counting the same bin twice running stalls the processor.
	stride := (w - 2 + grid - 1) / grid
	for first := range stride {
		for x := first; x < w-2; x += stride {
			e.columns = append(e.columns, column{uint16(x), uint16(x * grid / (w - 2))})
		}
	}
	return e
}

// Regions is the number of histograms of one face.
func (e *Extractor) Regions() int { return e.responder.Len() * len(e.counts) }

// Extract stores the histograms of one face.
func (e *Extractor) Extract(into *Histograms, face int, pixels []float32) {
	e.responder.Load(pixels)
	for filter := range e.responder.Len() {
		power := e.responder.Power(filter) // it orders pixels as the magnitude does
		matrix.Patterns(e.codes, power.Data, power.Stride)
		clear(e.counts)
		for y, first := range e.rowRegion {
			countRow(e.counts[first:first+e.grid], e.codes[y*power.Stride:], e.columns)
		}
		for region := range e.counts {
			*into.at(filter*len(e.counts)+region, face) = e.counts[region]
		}
	}
}

func countRow(counts [][Width]int16, codes []uint8, columns []column) {
	for _, c := range columns {
		counts[c.region][binOf[codes[c.x]]%Width]++
	}
}
