package copies

import (
	"math"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// grid is the points at which two square thumbnails are compared, block after block.
// Their places run from -1 to 1 across the thumbnail.
type grid struct {
	side int // of the thumbnail
	x, y []float32
}

// newGrid has blocks by blocks squares, each of points by points that lie gap pixels apart.
func newGrid(side, blocks, points int, gap float32) grid {
	g := grid{side: side}
	place := func(block, within int) float32 {
		return float32(2*(block*points+within)+1-blocks*points) * gap / float32(side)
	}
	for block := range blocks * blocks {
		for within := range points * points {
			g.x = append(g.x, place(block%blocks, within%points))
			g.y = append(g.y, place(block/blocks, within/points))
		}
	}
	return g
}

// move is an affine map: x' = m0 + m1 x + m2 y, and y' = m3 + m4 x + m5 y.
type move [6]float32

var (
	unmoved   = move{0, 1, 0, 0, 0, 1}
	mirroring = move{0, -1, 0, 0, 0, 1}
)

// overlay lays one thumbnail over another as exactly as it can (Lucas and Kanade, 1981).
// Each goroutine needs its own.
type overlay struct {
	grid
	fixed  []float32
	slopes [len(move{})][]float32 // how fixed changes with each number of a move
	// These go straight to LAPACK, since mat.Cholesky would spend longer on the condition than on the factor.
	normal blas64.Symmetric // the slopes' products
	factor blas64.Triangular
	step   blas64.General

	moved  []float32
	inside []float32 // 1 where moved lies in its thumbnail, else 0
	shared []float32 // fixed, there
	gap    []float32
}

func newOverlay(g grid) *overlay {
	values := func() []float32 { return make([]float32, len(g.x)) }
	o := &overlay{grid: g, fixed: values(), moved: values(), inside: values(), shared: values(), gap: values()}
	for i := range o.slopes {
		o.slopes[i] = values()
	}
	o.normal = mat.NewSymDense(len(o.slopes), nil).RawSymmetric()
	o.step = mat.NewDense(len(o.slopes), 1, nil).RawMatrix()
	return o
}

// sample reads a thumbnail at the moved grid.
func (o *overlay) sample(dst, thumbnail []float32, m move) {
	side := o.side
	half, last := float32(side)/2, float32(side-1)
	for i := range m {
		m[i] *= half
	}
	left, top := m[0]+last/2, m[3]+last/2
	xs, ys, inside := o.x[:len(dst)], o.y[:len(dst)], o.inside[:len(dst)]
	for i := range dst {
		x := left + m[1]*xs[i] + m[2]*ys[i]
		y := top + m[4]*xs[i] + m[5]*ys[i]
		if x >= 0 && y >= 0 && x < last && y < last {
			column, row := int(x), int(y)
			u, v := x-float32(column), y-float32(row)
			at := row*side + column
			upper := thumbnail[at] + u*(thumbnail[at+1]-thumbnail[at])
			lower := thumbnail[at+side] + u*(thumbnail[at+side+1]-thumbnail[at+side])
			dst[i] = upper + v*(lower-upper)
			inside[i] = 1
		} else {
			dst[i], inside[i] = 0, 0
		}
	}
}

// fix sets the thumbnail over which others are laid, and reports whether it has the detail for that.
func (o *overlay) fix(thumbnail []float32) (hasDetail bool) {
	o.sample(o.fixed, thumbnail, unmoved)
	nudge := 1 / float32(o.side) // half a pixel
	for _, shift := range []int{0, 3} {
		ahead, behind := unmoved, unmoved
		ahead[shift], behind[shift] = nudge, -nudge
		slope := o.slopes[shift]
		o.sample(slope, thumbnail, ahead)
		o.sample(o.moved, thumbnail, behind)
		f32.Sub(slope, slope, o.moved)
		f32.Scale(slope, slope, 1/(2*nudge))
		f32.Mul(o.slopes[shift+1], slope, o.x)
		f32.Mul(o.slopes[shift+2], slope, o.y)
	}
	for i := range o.slopes {
		for k := range i + 1 {
			o.normal.Data[k*o.normal.Stride+i] = float64(f32.DotProduct(o.slopes[i], o.slopes[k]))
		}
	}
	o.factor, hasDetail = lapack64.Potrf(o.normal)
	return hasDetail
}

// lay moves a thumbnail, from m on, until it fits the fixed one no better. It returns the move and their correlation.
func (o *overlay) lay(thumbnail []float32, m move) (move, float32) {
	const mostSteps, leastGain, leastOverlap = 10, 0.15, 0.6 // the gain is a share of what is still missing
	before := float32(-1)
	for steps := 1; ; steps++ {
		o.sample(o.moved, thumbnail, m)
		if f32.Mean(o.inside) < leastOverlap {
			return m, 0
		}
		f32.Mul(o.shared, o.fixed, o.inside)
		now := correlation(o.shared, o.moved)
		if now-before <= leastGain*(1-before) || steps == mostSteps {
			return m, now
		}
		before = now
		m = o.improved(m)
	}
}

// improved takes one Gauss-Newton step from m, at which moved was sampled.
func (o *overlay) improved(m move) move {
	gain := math.Sqrt(float64(f32.SumOfSquares(o.shared) / (f32.SumOfSquares(o.moved) + tiny)))
	copy(o.gap, o.shared)
	f32.AddScaled(o.gap, -float32(gain), o.moved)
	for i, slope := range o.slopes {
		o.step.Data[i] = float64(f32.DotProduct(slope, o.gap))
	}
	lapack64.Potrs(o.factor, o.step) // a poor step only lowers the correlation
	next := m
	for i := range 3 {
		x, y := float32(o.step.Data[i]), float32(o.step.Data[3+i])
		next[i] += m[1]*x + m[2]*y
		next[3+i] += m[4]*x + m[5]*y
	}
	return next
}

const tiny = 1e-12

// correlation is that of values whose means are zero.
func correlation(a, b []float32) float32 {
	return f32.DotProduct(a, b) / float32(math.Sqrt(float64(f32.SumOfSquares(a)*f32.SumOfSquares(b)+tiny)))
}
