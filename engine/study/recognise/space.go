package recognise

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
)

// space is the faces on the principal components.
type space struct {
	gallery        matrix.Matrix // a row for each component
	inverseLengths matrix.Matrix // of the gallery's faces, over the first 1, 2 ... components
	ones           []float32
	probes         matrix.Matrix // a row for each probe
	sums           []float32
}

func newSpace(gallery, probes matrix.Matrix, sums []float32) space {
	s := space{
		gallery: gallery.Transposed(), inverseLengths: matrix.New(gallery.Cols, gallery.Rows),
		ones: slices.Repeat([]float32{1}, matrix.Padded(gallery.Rows)), probes: probes, sums: sums,
	}
	squares := make([]float32, gallery.Rows)
	for k := range s.gallery.Rows {
		f32.MulAdd(squares, s.gallery.Row(k), s.gallery.Row(k))
		lengths := s.inverseLengths.PaddedRow(k)
		copy(lengths, s.ones)
		for g, square := range squares {
			lengths[g] = inverseRoot(square)
		}
	}
	return s
}

func inverseRoot(square float32) float32 { return float32(1 / math.Sqrt(float64(square)+1e-30)) }

// far keeps the padding from being nearest.
const far = math.MaxFloat32

// comparison is one probe's distances from the gallery, over more and more components.
type comparison struct {
	*space
	measure    Measure
	probe      []float32
	first, end int       // of the true person's photos in the gallery
	totals     []float32 // of the terms so far
	distances  []float32 // may be shared, so they last only until the next comparison's add
}

// restart clears the totals for another probe.
func (c *comparison) restart(probe, first, end int) {
	c.probe = c.probes.Row(probe)
	c.first = first
	c.end = end
	clear(c.totals)
	for g := c.gallery.Cols; g < len(c.totals); g++ {
		c.totals[g] = far
	}
}

// add takes in component k, and reports whether the first of the nearest photos is now the true person's.
func (c *comparison) add(k int) bool {
	from := c.first / matrix.Lanes * matrix.Lanes
	to := matrix.Padded(c.end)
	earlier := c.addTo(k, 0, from)
	c.addTo(k, from, to)
	later := c.addTo(k, to, len(c.totals))
	own := least(c.distances[c.first:c.end])
	return own < min(earlier, least(c.distances[from:c.first])) && own <= min(later, least(c.distances[c.end:to]))
}

// least is for a few distances, or none.
func least(distances []float32) float32 {
	nearest := float32(far)
	for _, distance := range distances {
		if distance < nearest {
			nearest = distance
		}
	}
	return nearest
}

// addTo adds component k for a stretch of the gallery, and returns the least distance there.
func (c *comparison) addTo(k, from, to int) float32 {
	if from == to {
		return far
	}
	term := matrix.SquaredGap
	weight := float32(1)
	scales := c.ones
	switch c.measure {
	case L1:
		term = matrix.AbsoluteGap
	case Mahalanobis:
		weight = 1 / c.sums[k]
	case Cosine:
		term = matrix.Product
		weight = -1
		scales = c.inverseLengths.PaddedRow(k)
	}
	x := c.gallery.PaddedRow(k)
	return term.Accumulate(c.distances[from:to], c.totals[from:], x[from:], scales[from:], c.probe[k], weight)
}

// final returns the distances after the last component. The probe's own length changes no order, only the scores.
func (c *comparison) final() []float32 {
	distances := c.distances[:c.gallery.Cols]
	if c.measure == Cosine {
		f32.Scale(distances, distances, inverseRoot(f32.SumOfSquares(c.probe)))
	}
	return distances
}
