package svm

import (
	"context"
	"math/rand/v2"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

// Features are rows with the inner product xᵀ·diag(S)·y. That is training on √S-weighted
// rows, with no weighted copy of them.
type Features struct {
	X matrix.Matrix
	S []float32
	// Centred promises that the rows sum to zero, so that the mean of most of them follows from the few others.
	Centred bool
}

// Gram returns the Gram solver for the same rows.
func (f Features) Gram(ctx context.Context, progress parallel.Progress) (*Gram, error) {
	g := NewGram(f.X.Rows)
	if err := matrix.Gram(ctx, g.Products(), f.X, f.S, progress); err != nil {
		return nil, err
	}
	g.Finish(1)
	return g, nil
}

// Weights returns w = S·Σβ(x − μ) (equation 16) and the offset −w·μ, which score a row as w·x + offset.
func (f Features) Weights(s *Solution) (w []float32, offset float32) {
	mean := s.mean
	if mean == nil {
		mean = f.mean(s.y)
	}
	w = f.combine(s.Beta, mean)
	return w, -f32.DotProduct(w, mean)
}

// mean is that of the labelled rows.
func (f Features) mean(y []int8) []float32 {
	mean := make([]float32, f.X.Cols)
	count := max(labelled(y), 1)
	bySubtraction := f.Centred && count > len(y)/2
	share := 1 / float32(count)
	if bySubtraction {
		share = -share
	}
	for i, label := range y {
		if (label == 0) == bySubtraction {
			f32.AddScaled(mean, share, f.X.Row(i))
		}
	}
	return mean
}

// combine returns S·Σβ(x − mean).
func (f Features) combine(beta, mean []float32) []float32 {
	w := make([]float32, f.X.Cols)
	for i, b := range beta {
		if b != 0 {
			f32.AddScaled(w, b, f.X.Row(i))
		}
	}
	f32.AddScaled(w, -f32.Sum(beta), mean)
	f32.Mul(w, w, f.S)
	return w
}

const (
	smallBlock   = 48   // rows that stay in the cache between being scored and being added to w
	finalBlock   = 1024 // so few active rows are solved together
	largestBlock = 4096 // as are up to so many, once sweeping has cost as much as their Gram matrix would
	visitCost    = 100  // of a row in a sweep, in entries of a Gram matrix
	maxEpochs    = 2000
	sliceWidth   = 384
	cancelRows   = 256 // rows between looks for Cancel
)

// Solve implements Solver by dual coordinate descent on the primal weights (Hsieh et al., 2008),
// a block of rows at a time. Rows that rest at a bound are shrunk away, and the optimum is
// accepted only after a check of every row.
func (f Features) Solve(ctx context.Context, y []int8, c float32, warm *Solution) (*Solution, error) {
	p := &primal{
		Features: f,
		y:        y,
		c:        c,
		margin:   1,
		centre:   f.mean(y),
		beta:     make([]float32, len(y)),
		scores:   make([]float32, len(y)),
		sum:      make([]float32, f.X.Cols),
	}
	for i, label := range y {
		if label != 0 {
			p.active = append(p.active, i)
			if warm != nil {
				p.beta[i] = warm.Beta[i]
			}
		}
	}
	p.w = f.combine(p.beta, p.centre)
	p.bias = f32.Sum(p.beta)
	p.atCentre = f32.DotProduct(p.w, p.centre)
	converged, err := p.optimise(ctx)
	if err != nil {
		return nil, err
	}
	f32.AddScalar(p.scores, p.scores, -p.bias)
	return &Solution{Beta: p.beta, Scores: p.scores, Bias: p.bias, Converged: converged, y: y, mean: p.centre}, nil
}

type primal struct {
	Features
	y            []int8
	c, bias      float32
	centre       []float32 // μ
	atCentre     float32   // w·μ
	beta, scores []float32 // the scores include the bias
	w, sum       []float32
	active       []int   // the rows that may yet move
	margin       float32 // a row that rests at its bound more firmly than this is shrunk away
	block        Gram
	slice        matrix.Matrix
	packer       matrix.Packer
}

func (p *primal) optimise(ctx context.Context) (converged bool, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	// The first epochs shrink by rough scores, so their choice is reviewed once before much is spent on it.
	review := max(len(p.active)/3, finalBlock)
	reviewed := len(p.active) <= finalBlock
	spent := 0
	for range maxEpochs {
		n := len(p.active)
		if reviewed && n <= largestBlock && n*n <= max(spent, finalBlock*finalBlock) {
			for _, i := range p.active {
				p.rescore(i)
			}
			p.solveBlock(ctx, p.active)
			spent = 0
		} else {
			if reviewed {
				spent += visitCost * n
			}
			random.Shuffle(len(p.active), func(a, b int) { p.active[a], p.active[b] = p.active[b], p.active[a] })
			worst := p.sweep(ctx)
			if worst >= tolerance(p.c)/2 && (reviewed || len(p.active) > review) {
				continue
			}
		}
		reviewed = true
		converged, err = p.check(ctx)
		if converged || err != nil {
			return converged, err
		}
	}
	return p.check(ctx)
}

// sweep visits each active row once, moves those that should move, and returns the worst violation.
func (p *primal) sweep(ctx context.Context) (worst float32) {
	kept := p.active[:0]
	block := make([]int, 0, smallBlock)
	for n, i := range p.active {
		if n%cancelRows == 0 && ctx.Err() != nil {
			return 0
		}
		violation := p.rescore(i)
		worst = max(worst, violation)
		if violation >= -p.margin {
			kept = append(kept, i)
		}
		if violation > 0 {
			block = append(block, i)
		}
		if len(block) == smallBlock {
			p.solveBlock(ctx, block)
			block = block[:0]
		}
	}
	p.solveBlock(ctx, block)
	p.active = kept
	p.margin = worst / 2
	return worst
}

// rescore scores row i and returns its violation.
func (p *primal) rescore(i int) float32 {
	p.scores[i] = f32.DotProduct(p.w, p.X.Row(i)) - p.atCentre + p.bias
	return p.violation(i)
}

// violation is positive when row i's β should move, and negative by how firmly it rests at its bound.
func (p *primal) violation(i int) float32 {
	shortfall := 1 - float32(p.y[i])*p.scores[i]
	switch p.beta[i] {
	case 0:
		return shortfall
	case float32(p.y[i]) * p.c:
		return -shortfall
	}
	return max(shortfall, -shortfall)
}

// check scores every row, makes active those that may yet move, and reports whether this is the optimum.
func (p *primal) check(ctx context.Context) (optimal bool, err error) {
	var worst float32
	for i, label := range p.y {
		if i%cancelRows == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		violation := p.rescore(i)
		if label != 0 {
			worst = max(worst, violation)
		}
	}
	p.active = p.active[:0]
	p.margin = worst / 2
	for i, label := range p.y {
		if label != 0 && p.violation(i) >= -p.margin {
			p.active = append(p.active, i)
		}
	}
	return worst < tolerance(p.c), nil
}

// solveBlock moves the given rows, whose scores are fresh, to their best β with all others fixed.
func (p *primal) solveBlock(ctx context.Context, rows []int) {
	if len(rows) == 0 {
		return
	}
	p.block.Reset(len(rows))
	p.slice.Reshape(len(rows), sliceWidth)
	for from := 0; from < p.X.Cols && ctx.Err() == nil; from += sliceWidth {
		width := min(sliceWidth, p.X.Cols-from)
		for a, i := range rows {
			f32.Sub(p.slice.Row(a)[:width], p.X.Row(i)[from:from+width], p.centre[from:from+width])
		}
		p.packer.AddLowerGram(p.block.Products(), p.slice.View(0, 0, len(rows), width), p.S[from:])
	}
	matrix.Mirror(p.block.Products())
	p.block.Finish(1)

	y, beta, scores := make([]int8, len(rows)), make([]float32, len(rows)), make([]float32, len(rows))
	for a, i := range rows {
		y[a], beta[a], scores[a] = p.y[i], p.beta[i], p.scores[i]
	}
	d := p.block.newDescent(y, p.c, make([]float32, p.block.k.Stride), 0) // the block is centred already
	d.start(beta, scores)
	for round := 0; round < 100 && ctx.Err() == nil; round++ {
		if d.run(len(rows), tolerance(p.c)/2) {
			break
		}
	}
	clear(p.sum)
	var moved float32
	for a, i := range rows {
		change := d.beta[a] - beta[a]
		if change != 0 {
			f32.AddScaled(p.sum, change, p.X.Row(i))
			p.beta[i] = d.beta[a]
			moved += change
		}
	}
	f32.AddScaled(p.sum, -moved, p.centre)
	f32.MulAdd(p.w, p.sum, p.S)
	p.bias += moved
	p.atCentre = f32.DotProduct(p.w, p.centre)
}
