package gabor

import (
	"math"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
)

// Extractor turns a normalised face into Len numbers. Each goroutine needs its own.
type Extractor interface {
	Len() int
	Extract(dst, pixels []float32)
}

// pool averages a magnitude picture over a grid of places, as down·picture·across.
type pool struct {
	cell                      int
	isBlock                   bool // then plain sums of rows stand in for down, and across has its scale
	down, across, half, whole matrix.Matrix
}

// newPool takes the weight of a pixel at a given distance, in cells, from a cell's centre.
// It must be zero from a distance of 1.
func newPool(w, h, cell int, weight func(distance float64) float64) pool {
	along := func(n int) matrix.Matrix {
		m := matrix.New(max(n/cell, 1), n)
		for i := range m.Rows {
			row := m.Row(i)
			for x := range row {
				row[x] = float32(weight(math.Abs((float64(x)+0.5)/float64(cell) - float64(i) - 0.5)))
			}
			f32.Scale(row, row, 1/f32.Sum(row))
		}
		return m
	}
	down, across := along(h), along(w).Transposed()
	return pool{
		cell:   cell,
		down:   down,
		across: across,
		half:   matrix.New(down.Rows, w),
		whole:  matrix.New(down.Rows, across.Cols),
	}
}

func newBlockPool(w, h, cell int) pool {
	p := newPool(w, h, cell, block)
	p.isBlock = true
	f32.Scale(p.across.Data, p.across.Data, p.down.Data[0])
	return p
}

func (p pool) cells() int { return p.whole.Rows * p.whole.Cols }

func (p pool) apply(dst []float32, magnitude matrix.Matrix) {
	if p.isBlock {
		matrix.SumRows(p.half, magnitude, min(p.cell, magnitude.Rows))
	} else {
		p.weighDown(magnitude)
	}
	matrix.Mul(p.whole, p.half, p.across)
	for y := range p.whole.Rows {
		copy(dst[y*p.whole.Cols:], p.whole.Row(y))
	}
}

func (p pool) weighDown(magnitude matrix.Matrix) {
	for first := 0; first < p.down.Rows; first += matrix.TileRows { // only nearby pixels have any weight
		rows := min(matrix.TileRows, p.down.Rows-first)
		top := max(first*p.cell-p.cell/2, 0)
		bottom := min((first+rows)*p.cell+p.cell/2, magnitude.Rows)
		weights := p.down.View(first, top, rows, bottom-top)
		nearby := magnitude.View(top, 0, bottom-top, magnitude.Cols)
		matrix.Mul(p.half.View(first, 0, rows, magnitude.Cols), weights, nearby)
	}
}

func block(distance float64) float64 {
	if distance < 0.5 {
		return 1
	}
	return 0
}

func tent(distance float64) float64 { return max(1-distance, 0) }

// Pooled gives Gabor-PCA's features: block means of each magnitude picture, standardised.
type Pooled struct {
	responder *Responder
	pool      pool
}

// NewPooled returns an extractor with blocks of cell by cell pixels.
func NewPooled(b Bank, w, h, cell int) *Pooled {
	return &Pooled{NewResponder(b.Filters(), w, h), newBlockPool(w, h, cell)}
}

// Len is the number of features.
func (p *Pooled) Len() int { return p.responder.Len() * p.pool.cells() }

// Extract writes the features, filter by filter.
func (p *Pooled) Extract(dst, pixels []float32) {
	p.means(dst, pixels)
	p.standardise(dst)
}

func (p *Pooled) means(dst, pixels []float32) {
	p.responder.Load(pixels)
	for f := range p.responder.Len() {
		p.pool.apply(dst[f*p.pool.cells():], p.responder.Magnitude(f))
	}
}

func (p *Pooled) standardise(features []float32) {
	for f := range p.responder.Len() {
		raster.Standardise(features[f*p.pool.cells():][:p.pool.cells()])
	}
}

// Energy gives the non-linear features: pooled magnitudes, each as a share of the energy at its
// place and scale, square-rooted and standardised.
//
// The pooling is tent-shaped, so that a small shift changes a feature gradually. The divisor
// includes a part of the scale's mean over the face (Heeger's semi-saturation constant), so
// that noise on smooth skin is not raised to the level of an edge.
type Energy struct {
	Pooled
	scales int
	total  []float32
}

const semiSaturation = 0.25

// NewEnergy returns an extractor with cells that many pixels apart.
func NewEnergy(b Bank, w, h, cell int) *Energy {
	p := Pooled{NewResponder(b.Filters(), w, h), newPool(w, h, cell, tent)}
	return &Energy{Pooled: p, scales: b.Scales, total: make([]float32, p.pool.cells())}
}

// Grid is the number of cells across and down.
func (e *Energy) Grid() (w, h int) { return e.pool.whole.Cols, e.pool.whole.Rows }

// Extract writes the features, filter by filter.
func (e *Energy) Extract(dst, pixels []float32) {
	e.means(dst, pixels)
	cells := len(e.total)
	perScale := e.Len() / e.scales
	for s := range e.scales {
		scale := dst[s*perScale:][:perScale]
		clear(e.total)
		for i := 0; i < perScale; i += cells {
			f32.Add(e.total, e.total, scale[i:][:cells])
		}
		f32.AddScalar(e.total, e.total, semiSaturation*f32.Mean(e.total)+negligible)
		for i := 0; i < perScale; i += cells {
			f32.Div(scale[i:][:cells], scale[i:][:cells], e.total)
		}
		f32.Sqrt(scale, scale)
	}
	e.standardise(dst)
}

// Sampled gives the down-sampled baseline: real and imaginary responses at every step-th pixel.
type Sampled struct {
	w, h         int
	normalise    bool
	down, across []matrix.Matrix // for each filter, the real parts of its shifted taps, then the imaginary
	half, whole  matrix.Matrix
}

// NewSampled returns an extractor for a bank of Gabor filters. With normalise, each filter's
// samples get zero mean and unit variance.
func NewSampled(b Bank, w, h, step int, normalise bool) *Sampled {
	s := &Sampled{w: w, h: h, normalise: normalise}
	across, down := axis{n: w}, axis{n: h, vertical: true}
	for _, f := range b.Filters() {
		s.down = append(s.down, down.shifted(f, step))
		s.across = append(s.across, across.shifted(f, step).Transposed())
	}
	s.half = matrix.New(h, s.across[0].Cols)
	s.whole = matrix.New(s.down[0].Rows, s.across[0].Cols)
	return s
}

func (a *axis) shifted(f Filter, step int) matrix.Matrix {
	taps := make([]float32, 2*(a.n/2+1))
	first := min(step/2, a.n-1)
	a.taps(taps, f)
	places := (a.n - first + step - 1) / step
	m := matrix.New(2*places, a.n)
	for p := range places {
		for x := range a.n {
			t := fourier.Signed((first+p*step-x+a.n)%a.n, a.n)
			sign := float32(1)
			if t < 0 {
				t, sign = -t, -1
			}
			m.Row(p)[x], m.Row(places + p)[x] = taps[2*t], sign*taps[2*t+1]
		}
	}
	return m
}

// Len is the number of features.
func (s *Sampled) Len() int { return len(s.down) * s.whole.Rows * s.whole.Cols / 2 }

// Extract writes, for each filter and row, the real samples and then the imaginary.
func (s *Sampled) Extract(dst, pixels []float32) {
	rows, cols := s.whole.Rows/2, s.whole.Cols/2
	for f := range s.down {
		matrix.Mul(s.half, matrix.Over(pixels, s.h, s.w), s.across[f])
		matrix.Mul(s.whole, s.down[f], s.half)
		samples := dst[2*f*rows*cols:][:2*rows*cols]
		for y := range rows {
			re := s.whole.Row(y)
			im := s.whole.Row(rows + y)
			out := samples[2*y*cols:]
			for x := range cols {
				out[x], out[cols+x] = re[x]-im[cols+x], re[cols+x]+im[x]
			}
		}
		if s.normalise {
			raster.Standardise(samples)
		}
	}
}
