package svm

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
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
	if s.weights != nil {
		return slices.Clone(s.weights), s.offset
	}
	sums := f.newSums(s.y, s.Beta)
	for i := range f.X.Rows {
		sums.add(i)
	}
	w = sums.weights()
	return w, -f32.DotProduct(w, sums.mean)
}

// sums gathers μ, the mean of the labelled rows, and Σβx, a row at a time.
type sums struct {
	Features
	y              []int8
	beta           []float32
	bySubtraction  bool
	share          float32
	mean, combined []float32
}

func (f Features) newSums(y []int8, beta []float32) sums {
	count := max(labelled(y), 1)
	s := sums{Features: f, y: y, beta: beta, bySubtraction: f.Centred && count > len(y)/2, share: 1 / float32(count)}
	if s.bySubtraction {
		s.share = -s.share
	}
	s.mean = make([]float32, f.X.Cols)
	s.combined = make([]float32, f.X.Cols)
	return s
}

func (s *sums) add(i int) {
	if (s.y[i] == 0) == s.bySubtraction {
		f32.AddScaled(s.mean, s.share, s.X.Row(i))
	}
	if s.beta[i] != 0 {
		f32.AddScaled(s.combined, s.beta[i], s.X.Row(i))
	}
}

// weights returns S·Σβ(x − μ), once every row has been added.
func (s *sums) weights() []float32 {
	w := slices.Clone(s.combined)
	f32.AddScaled(w, -f32.Sum(s.beta), s.mean)
	f32.Mul(w, w, s.S)
	return w
}

// Problem is one machine to train on features, on the terms of Gram.Solve.
// Here a warm solution may also come from another S.
type Problem struct {
	Rows Features
	Y    []int8
	C    float32
	Warm *Solution
}

const cancelRows = 128 // between looks for Cancel

// Solve trains machines whose rows share one X, without the Gram matrix of them all.
//
// Fetching a row from memory takes longer than using it, so the machines go through the rows together.
// None has any effect on another's solution.
func Solve(ctx context.Context, problems ...Problem) ([]*Solution, error) {
	machines := lists.Map(problems, func(p Problem) *primal { return newPrimal(p, tolerance(p.C)) })
	err := startRoughly(ctx, machines)
	if err == nil {
		err = train(ctx, machines)
	}
	if err != nil {
		return nil, err
	}
	return lists.Map(machines, (*primal).solution), nil
}

func train(ctx context.Context, machines []*primal) error {
	training := slices.Clone(machines)
	order := lists.UpTo(machines[0].X.Rows)
	random := rand.New(rand.NewPCG(1, 1))
	scratch := new(block)
	step := make([]float32, machines[0].X.Cols)
	for _, p := range machines {
		p.step = step
	}
	for len(training) > 0 {
		random.Shuffle(len(order), func(a, b int) { order[a], order[b] = order[b], order[a] })
		for n, i := range order {
			if n%cancelRows == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			for _, p := range training {
				p.visit(i)
			}
		}
		for _, p := range training {
			p.endPass()
		}
		scratch.solveAll(ctx, training)
		for _, p := range training {
			p.catchUp()
		}
		training = slices.DeleteFunc(training, func(p *primal) bool { return p.stage == finished })
	}
	return ctx.Err()
}
