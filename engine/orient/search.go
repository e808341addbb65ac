package orient

import (
	"context"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/hog"
	"gaborscope/engine/kernel"
	"gaborscope/engine/parallel"
	"gaborscope/engine/picture"
	"gaborscope/engine/svm"
)

// batch is the number of training sets that share one pass over the histograms.
const batch = 15

// chooser gathers the evidence for one choice of orientations: an outer fold's, or the one shown to the user.
type chooser struct {
	strengths    []float64
	right, tried [1 << Orientations]int
}

func (c *chooser) inOmega(s Set) bool {
	return s == All || s.Strength(c.strengths) >= 1.0/Orientations-1e-12
}

func (c *chooser) count(s Set, right []bool, foldOf []int, fold int) {
	for i, home := range foldOf {
		if home == fold {
			c.tried[s]++
			if right[i] {
				c.right[s]++
			}
		}
	}
}

// search is the nested selection in one group.
type search struct {
	*plan
	parent    *run
	into      **Outcome
	outers    []*chooser
	shown     *chooser
	right     [1 << Orientations][]bool // for each set and face, whether it was classed rightly when held out
	converged bool
	grams     [Orientations]kernel.Matrix
	scratch   sync.Pool
}

func (r *run) newSearch(p *plan, into **Outcome) *search {
	s := &search{plan: p, parent: r, into: into, converged: true}
	s.scratch.New = func() any { return svm.NewGram(len(p.y)) }
	newChooser := func(heldOut int) *chooser {
		average := picture.Plane{W: r.faces.W, H: r.faces.H, Pix: r.faces.Mean(p.samplesOutside(heldOut))}
		return &chooser{strengths: hog.Sobel(average).Histogram(r.Settings.HOG).Strengths(Orientations)}
	}
	for fold := range p.outer() {
		s.outers = append(s.outers, newChooser(fold))
	}
	if s.shown = s.outers[0]; !p.fixed {
		s.shown = newChooser(-1)
	}
	for set := range s.right {
		s.right[set] = make([]bool, len(p.y))
	}
	return s
}

// run tries the inner folds first, since they decide which sets the outer folds must test.
// Holding out folds f and g serves both f's choice and g's.
func (s *search) run(ctx context.Context, progress parallel.Progress) error {
	var heldOut [][]int
	for f := range s.outer() {
		for g := f + 1; g < s.folds.Count; g++ {
			heldOut = append(heldOut, []int{f, g})
		}
	}
	for f := range s.outer() {
		heldOut = append(heldOut, []int{f})
	}
	tick := progress.Counter("Trying sets of orientations", len(heldOut))
	for group := range slices.Chunk(heldOut, batch) {
		var labellings [][]int8
		for _, folds := range group {
			labellings = append(labellings, s.folds.Training(s.y, folds...))
		}
		mapped, err := s.parent.histograms.Map(ctx, s.parent.Settings.Mapping, labellings)
		if err != nil {
			return err
		}
		for i, folds := range group {
			if err := s.try(ctx, mapped[i], labellings[i], folds); err != nil {
				return err
			}
			tick()
		}
	}
	*s.into = s.outcome()
	s.parent.live.Flush()
	return nil
}

// wanted returns the sets to train when the given folds are held out.
func (s *search) wanted(heldOut []int) []Set {
	settings := s.parent.Settings
	wants := func(set Set) bool {
		return slices.ContainsFunc(heldOut, func(f int) bool { return f < s.outer() && s.outers[f].inOmega(set) })
	}
	if len(heldOut) == 1 {
		best := s.outers[heldOut[0]].best(true)
		wants = func(set Set) bool {
			return settings.Baselines || set == settings.Manual || slices.Contains(best[:], set) || s.shown.inOmega(set)
		}
	}
	return slices.DeleteFunc(everySet(), func(set Set) bool { return !settings.Unpruned && !wants(set) })
}

func everySet() []Set {
	sets := make([]Set, All)
	for i := range sets {
		sets[i] = Set(i + 1)
	}
	return sets
}

// try trains each wanted set on y. Inner products add up over orientations, so a set costs one small SVM.
func (s *search) try(ctx context.Context, mapped kernel.Matrix, y []int8, heldOut []int) error {
	n, perFilter := len(y), mapped.Rows/(Scales*Orientations)
	err := parallel.For(ctx, Orientations, func(o int) error {
		s.grams[o].Reshape(n+1, n+1)
		turned := kernel.NewMatrix(n, perFilter)
		for scale := 0; scale < Scales && ctx.Err() == nil; scale++ {
			block := mapped.View((scale*Orientations+o)*perFilter, 0, perFilter, n)
			kernel.Transpose(turned, block, nil)
			kernel.MulAdd(s.grams[o], turned, block)
		}
		return nil
	})
	if err != nil {
		return err
	}
	sets := s.wanted(heldOut)
	solutions := make([]*svm.Solution, len(sets))
	err = parallel.For(ctx, len(sets), func(i int) (err error) {
		gram := s.scratch.Get().(*svm.Gram)
		defer s.scratch.Put(gram)
		s.sum(gram, sets[i], y)
		solutions[i], err = gram.Solve(ctx, y, float32(s.parent.Settings.C), nil)
		return err
	})
	if err != nil {
		return err
	}
	for i, set := range sets {
		s.record(set, solutions[i], heldOut)
	}
	if s.parent.live.Show != nil {
		s.parent.live.Update(func() { *s.into = &Outcome{Strengths: s.shown.strengths, Ranking: s.ranking()} })
	}
	return nil
}

// sum sets gram to a set's inner products, scaled so that the training faces' mean squared length is 1.
func (s *search) sum(gram *svm.Gram, set Set, y []int8) {
	products, list := gram.Products(), set.List()
	copy(products.Data, s.grams[list[0]].Data)
	for _, o := range list[1:] {
		f32.Add(products.Data, products.Data, s.grams[o].Data)
	}
	var length, count float32
	for i, label := range y {
		if label != 0 {
			length, count = length+products.Row(i)[i], count+1
		}
	}
	gram.Finish(count / max(length, 1e-12))
}

func (s *search) record(set Set, solution *svm.Solution, heldOut []int) {
	s.converged = s.converged && solution.Converged
	right := make([]bool, len(s.y))
	for i, score := range solution.Scores {
		right[i] = score >= 0 == (s.y[i] > 0)
	}
	if f := heldOut[0]; len(heldOut) == 1 {
		for i, home := range s.folds.Of {
			if home == f {
				s.right[set][i] = right[i]
			}
		}
		if !s.fixed {
			s.shown.count(set, right, s.folds.Of, f)
		}
		return
	}
	for side, f := range heldOut {
		if f < s.outer() {
			s.outers[f].count(set, right, s.folds.Of, heldOut[1-side])
		}
	}
}
