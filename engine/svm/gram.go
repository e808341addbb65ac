package svm

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/kernel"
)

// Gram is the matrix K for n rows, with one more row and column of zeros.
//
// Faces are much alike, so a step along one coordinate mostly moves what they share and gains
// little. Steps along the difference of two coordinates do not, and the pair is chosen as in
// LIBSVM (Fan, Chen and Lin, 2005). The extra row is an unbounded point at the origin: a pair
// that includes it is a plain step of coordinate descent, so no equality constraint is implied.
type Gram struct {
	n        int
	k        kernel.Matrix
	diagonal []float32
}

// NewGram returns a Gram of n rows. Write the inner products into Products, then call Finish.
func NewGram(n int) *Gram {
	g := new(Gram)
	g.Reset(n)
	return g
}

// Reset makes g as NewGram(n) would, reusing its storage.
func (g *Gram) Reset(n int) {
	g.n = n
	g.k.Reshape(n+1, n+1)
	g.diagonal = make([]float32, g.k.Stride)
}

// Products is the n by n matrix of inner products.
func (g *Gram) Products() kernel.Matrix { return g.k.View(0, 0, g.n, g.n) }

// Finish multiplies the inner products by scale and adds the bias feature.
func (g *Gram) Finish(scale float32) {
	for i := range g.n {
		row := g.k.Row(i)[:g.n]
		f32.Affine(row, row, scale, 1)
		g.diagonal[i] = row[i]
	}
}

// Solve implements Solver.
func (g *Gram) Solve(ctx context.Context, y []int8, c float32, warm *Solution) (*Solution, error) {
	if warm != nil && warm.standsWithout(y) {
		return warm, nil
	}
	d := g.newDescent(y, c)
	if warm != nil {
		d.start(warm.Beta, warm.Scores)
	}
	// Long descents pause to look for Cancel, and to shed the rounding that the residuals have gathered.
	round, converged := max(2000, 2*g.n), false
	for steps := 0; !converged && steps < max(2_000_000, 400*g.n); steps += round {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if steps > 0 && steps%(8*round) == 0 {
			d.refresh()
		}
		converged = d.run(round, tolerance(c))
	}
	scores := d.residual[:g.n]
	for i := range scores {
		scores[i] = float32(y[i]) - scores[i]
	}
	return &Solution{Beta: d.beta[:g.n], Scores: scores, Converged: converged}, nil
}

const wall = -1e30

// descent is the state of one solve.
type descent struct {
	*Gram
	y              []int8
	c              float32
	beta, residual []float32 // residual = y − Kβ, which is minus the gradient
	noRise, noFall []float32 // wall where β is at that bound, else 0
}

func (g *Gram) newDescent(y []int8, c float32) *descent {
	size := g.k.Stride
	results, walls := make([]float32, 2*size), slices.Repeat([]float32{wall}, 2*size)
	d := &descent{Gram: g, y: y, c: c, beta: results[:size], residual: results[size:], noRise: walls[:size], noFall: walls[size:]}
	for i, label := range y {
		d.residual[i] = float32(label)
		d.set(i, 0)
	}
	d.set(g.n, 0)
	return d
}

// start moves to beta, whose scores are known, and drops the rows that are no longer trained on.
func (d *descent) start(beta, scores []float32) {
	f32.Sub(d.residual[:d.n], d.residual[:d.n], scores)
	for i, b := range beta {
		switch {
		case b == 0:
		case d.y[i] == 0:
			f32.AddScaled(d.residual, b, d.k.PaddedRow(i))
		default:
			d.set(i, b)
		}
	}
}

func (d *descent) refresh() {
	exact := make([]float64, d.n)
	for i, b := range d.beta[:d.n] {
		if b != 0 {
			for j, k := range d.k.Row(i)[:d.n] {
				exact[j] += float64(b) * float64(k)
			}
		}
	}
	for i, score := range exact {
		d.residual[i] = float32(float64(d.y[i]) - score)
	}
}

func (d *descent) bounds(i int) (low, high float32) {
	if i == d.n {
		return wall, -wall
	}
	limit := float32(d.y[i]) * d.c
	if limit < 0 {
		return limit, 0
	}
	return 0, limit
}

func (d *descent) set(i int, beta float32) {
	low, high := d.bounds(i)
	d.noRise[i], d.noFall[i] = 0, 0
	if beta >= high {
		beta, d.noRise[i] = high, wall
	}
	if beta <= low {
		beta, d.noFall[i] = low, wall
	}
	d.beta[i] = beta
}

// run takes at most the given number of steps, and reports whether the optimum was reached.
func (d *descent) run(steps int, allowed float32) bool {
	origin := d.k.PaddedRow(d.n)
	i := kernel.Descend(d.residual, origin, origin, d.noRise, 0)
	for range steps {
		row := d.k.PaddedRow(i)
		j, gap := kernel.Partner(d.residual, row, d.diagonal, d.noFall, d.residual[i], d.diagonal[i])
		if gap < allowed {
			return true
		}
		_, high := d.bounds(i)
		low, _ := d.bounds(j)
		rise, fall := high-d.beta[i], d.beta[j]-low
		curvature := max(d.diagonal[i]+d.diagonal[j]-2*row[j], kernel.LeastCurvature)
		step := min((d.residual[i]-d.residual[j])/curvature, rise, fall)
		risen, fallen := d.beta[i]+step, d.beta[j]-step
		if step == rise { // land on the bound itself, whatever the rounding
			risen = high
		}
		if step == fall {
			fallen = low
		}
		d.set(i, risen)
		d.set(j, fallen)
		i = kernel.Descend(d.residual, row, d.k.PaddedRow(j), d.noRise, step)
	}
	return false
}
