package recognise

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
)

// panelWidth is how many gallery faces stay in the processor's cache while a batch of probes passes.
const panelWidth = 2 * matrix.PointsAtOnce

// space is the faces on the principal components, a row each.
type space struct {
	gallery, probes matrix.Matrix
	sums            []float32 // of squares along each component
}

// metric is a space laid out for one measure.
type metric struct {
	term   matrix.Term
	panels []panel
	probes matrix.Matrix
}

// panel is a stretch of the gallery, with a row for each component.
type panel struct {
	first, end     int
	points         matrix.Matrix
	inverseLengths matrix.Matrix // over the first 1, 2 ... components
}

func (s space) measured(measure Measure) *metric {
	m := &metric{term: matrix.SquaredGap, probes: s.probes}
	gallery := s.gallery
	switch measure {
	case L1:
		m.term = matrix.AbsoluteGap
	case Mahalanobis:
		whitening := lists.Map(s.sums, inverseRoot)
		gallery = scaled(gallery, whitening)
		m.probes = scaled(s.probes, whitening)
	case Cosine:
		m.term = matrix.Product
		m.probes = scaled(s.probes, slices.Repeat([]float32{-1}, len(s.sums))) // so that less is nearer
	}
	for first := 0; first < gallery.Rows; first += panelWidth {
		m.panels = append(m.panels, newPanel(gallery, first, min(first+panelWidth, gallery.Rows)))
	}
	return m
}

func scaled(faces matrix.Matrix, factors []float32) matrix.Matrix {
	result := matrix.New(faces.Rows, faces.Cols)
	for i := range faces.Rows {
		f32.Mul(result.Row(i), faces.Row(i), factors)
	}
	return result
}

func newPanel(gallery matrix.Matrix, first, end int) panel {
	p := panel{first, end, matrix.New(gallery.Cols, panelWidth), matrix.New(gallery.Cols, panelWidth)}
	matrix.Transpose(p.points, gallery.View(first, 0, end-first, gallery.Cols), nil)
	squares := make([]float32, panelWidth)
	for k := range p.points.Rows {
		f32.MulAdd(squares, p.points.Row(k), p.points.Row(k))
		for g, square := range squares {
			p.inverseLengths.Row(k)[g] = inverseRoot(square)
		}
	}
	return p
}

func inverseRoot(square float32) float32 { return float32(1 / math.Sqrt(float64(square)+1e-30)) }
