package svm

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/kernel"
	"gaborscope/engine/parallel"
)

// Features are rows with the inner product xᵀ·diag(S)·y. That is training on √S-weighted
// rows, with no weighted copy of them.
type Features struct {
	X kernel.Matrix
	S []float32
}

// Gram returns the Gram solver for the same rows.
func (f Features) Gram(ctx context.Context, progress parallel.Progress) (*Gram, error) {
	g := NewGram(f.X.Rows)
	if err := kernel.Gram(ctx, g.Products(), f.X, f.S, progress); err != nil {
		return nil, err
	}
	g.Finish(1)
	return g, nil
}

// Weights returns w = S·Σβx (equation 16) and the bias, which score a row as w·x + bias.
func (f Features) Weights(beta []float32) (w []float32, bias float32) {
	w = make([]float32, f.X.Cols)
	for i, b := range beta {
		if b != 0 {
			f32.AddScaled(w, b, f.X.Row(i))
			bias += b
		}
	}
	f32.Mul(w, w, f.S)
	return w, bias
}

const (
	smallBlock = 48   // rows that stay in the cache between being scored and being added to w
	finalBlock = 1024 // so few active rows are solved together
	maxEpochs  = 2000
	sliceWidth = 384
)

// Solve implements Solver by dual coordinate descent on the primal weights (Hsieh et al., 2008),
// a block of rows at a time. Rows that rest at a bound are shrunk away, and the optimum is
// accepted only after a check of every row.
func (f Features) Solve(ctx context.Context, y []int8, c float32, warm *Solution) (*Solution, error) {
	if warm != nil && warm.standsWithout(y) {
		return warm, nil
	}
	p := &primal{Features: f, y: y, c: c, beta: make([]float32, len(y)), scores: make([]float32, len(y)), sum: make([]float32, f.X.Cols)}
	var active []int
	for i, label := range y {
		if label != 0 {
			active = append(active, i)
			if warm != nil {
				p.beta[i] = warm.Beta[i]
			}
		}
	}
	p.w, p.bias = f.Weights(p.beta)
	random, margin := rand.New(rand.NewPCG(1, 1)), float32(1)
	for range maxEpochs {
		size := smallBlock
		if len(active) <= finalBlock {
			size = finalBlock
		}
		random.Shuffle(len(active), func(a, b int) { active[a], active[b] = active[b], active[a] })
		worst, kept := float32(0), active[:0]
		for block := range slices.Chunk(active, size) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			block = slices.DeleteFunc(block, func(i int) bool {
				violation := p.rescore(i)
				worst = max(worst, violation)
				return violation < -margin
			})
			p.solveBlock(ctx, block)
			kept = append(kept, block...)
		}
		active, margin = kept, worst/2
		if size == finalBlock || worst < tolerance(c)/2 {
			var err error
			if active, margin, err = p.check(ctx); err != nil || active == nil {
				return &Solution{Beta: p.beta, Scores: p.scores, Converged: true}, err
			}
		}
	}
	_, _, err := p.check(ctx)
	return &Solution{Beta: p.beta, Scores: p.scores}, err
}

type primal struct {
	Features
	y            []int8
	c, bias      float32
	beta, scores []float32
	w, sum       []float32
	block        Gram
	slice        kernel.Matrix
	packer       kernel.Packer
}

// rescore scores row i and returns its violation.
func (p *primal) rescore(i int) float32 {
	p.scores[i] = f32.DotProduct(p.w, p.X.Row(i)) + p.bias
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

// check scores every row. It returns nil at the optimum, and otherwise the rows that may yet move.
func (p *primal) check(ctx context.Context) (active []int, margin float32, err error) {
	var worst float32
	for i, label := range p.y {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		if violation := p.rescore(i); label != 0 {
			worst = max(worst, violation)
		}
	}
	if worst < tolerance(p.c) {
		return nil, 0, nil
	}
	for i, label := range p.y {
		if label != 0 && p.violation(i) >= -worst/2 {
			active = append(active, i)
		}
	}
	return active, worst / 2, nil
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
			copy(p.slice.Row(a), p.X.Row(i)[from:from+width])
		}
		p.packer.AddLowerGram(p.block.Products(), p.slice.View(0, 0, len(rows), width), p.S[from:])
	}
	kernel.Mirror(p.block.Products())
	p.block.Finish(1)

	y, beta, scores := make([]int8, len(rows)), make([]float32, len(rows)), make([]float32, len(rows))
	for a, i := range rows {
		y[a], beta[a], scores[a] = p.y[i], p.beta[i], p.scores[i]
	}
	d := p.block.newDescent(y, p.c)
	d.start(beta, scores)
	d.run(100*len(rows), tolerance(p.c)/2)
	clear(p.sum)
	for a, i := range rows {
		if change := d.beta[a] - beta[a]; change != 0 {
			f32.AddScaled(p.sum, change, p.X.Row(i))
			p.beta[i], p.bias = d.beta[a], p.bias+change
		}
	}
	f32.MulAdd(p.w, p.sum, p.S)
}
