package orient

import (
	"context"
	"slices"
	"sync"

	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/study/angles"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/sys/parallel"
)

// batch is the number of training sets that share one pass over the histograms.
const batch = 15

// search is the nested selection in one group.
type search struct {
	*plan
	parent      *run
	into        **Outcome
	outers      []*chooser // one for each fold, which has no part in it
	shown       *chooser
	tests       *chooser // holds the scores that are reported on
	converged   bool
	comparisons []Comparison
	grams       [angles.Orientations]matrix.Matrix
	spreads     [angles.Orientations]float32 // the training faces' mean squared distance from their mean
	scratch     sync.Pool
}

func (r *run) newSearch(ctx context.Context, p *plan, into **Outcome) (*search, error) {
	s := &search{plan: p, parent: r, into: into, converged: true}
	s.scratch.New = func() any { return svm.NewGram(len(p.y)) }
	for fold := range p.folds.Count {
		outer, err := s.newChooser(ctx, fold)
		if err != nil {
			return nil, err
		}
		s.outers = append(s.outers, outer)
	}
	const noFold = -1
	tests, err := s.newChooser(ctx, noFold)
	if err != nil {
		return nil, err
	}
	s.tests = tests
	s.shown = tests
	if p.fixed {
		s.shown = s.outers[0]
	}
	return s, nil
}

// newChooser takes the orientations' strengths from the average of the faces outside a fold.
func (s *search) newChooser(ctx context.Context, heldOut int) (*chooser, error) {
	faces := s.parent.faces
	mean, err := faces.Mean(ctx, s.samplesIn(func(fold int) bool { return fold != heldOut }))
	if err != nil {
		return nil, err
	}
	average := raster.Plane{W: faces.W, H: faces.H, Pix: mean}
	histogram := hog.Sobel(average).Histogram(s.parent.Settings.HOG)
	return &chooser{y: s.y, strengths: histogram.Strengths(angles.Orientations)}, nil
}

// run tries the inner folds first, since they decide which sets the outer folds must test.
// Holding out folds f and g serves both f's choice and g's.
func (s *search) run(ctx context.Context, progress parallel.Progress) error {
	var heldOut [][]int
	for f := range s.folds.Count {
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
			err := s.try(ctx, mapped[i], labellings[i], folds)
			if err != nil {
				return err
			}
			tick()
		}
	}
	*s.into = s.outcome()
	return nil
}

// wanted returns the sets to train when the given folds are held out.
func (s *search) wanted(heldOut []int) []angles.Set {
	settings, first := s.parent.Settings, s.outers[heldOut[0]]
	wants := func(set angles.Set) bool { return first.inOmega(set) || s.outers[heldOut[1]].inOmega(set) }
	if len(heldOut) == 1 {
		best := first.best(true)
		wants = func(set angles.Set) bool { return slices.Contains(best[:], set) || s.shown.inOmega(set) }
	}
	given := []angles.Set{settings.Manual}
	if s.parent.Use != nil {
		given = s.parent.Use.Distinct()
	}
	return slices.DeleteFunc(everySet(), func(set angles.Set) bool {
		if heldOut[0] >= s.outer() { // two folds of a split's training side serve only the set's origin
			return set.Len() != settings.Size || !wants(set)
		}
		return !settings.Unpruned && !settings.Baselines && !wants(set) && !slices.Contains(given, set)
	})
}

// try trains each wanted set on y. Inner products add up over orientations, so a set costs one small SVM.
func (s *search) try(ctx context.Context, mapped matrix.Matrix, y []int8, heldOut []int) error {
	if !slices.Contains(y, 1) || !slices.Contains(y, -1) { // the two folds hold all of a rare class
		return nil
	}
	n := len(y)
	perFilter := mapped.Rows / (angles.Scales * angles.Orientations)
	err := parallel.For(ctx, angles.Orientations, func(o int) error {
		s.grams[o].Reshape(n+1, n+1)
		turned := matrix.New(n, perFilter)
		for scale := 0; scale < angles.Scales && ctx.Err() == nil; scale++ {
			block := mapped.View((scale*angles.Orientations+o)*perFilter, 0, perFilter, n)
			matrix.Transpose(turned, block, nil)
			matrix.MulAdd(s.grams[o], turned, block)
		}
		s.spreads[o] = spread(s.grams[o], y)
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
		s.sum(gram, sets[i])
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

// spread is the labelled faces' mean squared distance from their mean. The mapping was
// learned from labels, so unlike a bank's scale this is taken from the training faces alone.
func spread(products matrix.Matrix, y []int8) float32 {
	training := make([]float32, len(y))
	for i, label := range y {
		training[i] = float32(label * label)
	}
	var own, all float64
	for i, label := range y {
		if label != 0 {
			own += float64(products.Row(i)[i])
			all += float64(f32.DotProduct(products.Row(i)[:len(y)], training))
		}
	}
	count := float64(f32.Sum(training))
	return float32(own/count - all/(count*count))
}

// sum sets gram to a set's inner products, scaled to a spread of 1.
func (s *search) sum(gram *svm.Gram, set angles.Set) {
	products := gram.Products()
	list := set.List()
	copy(products.Data, s.grams[list[0]].Data)
	total := s.spreads[list[0]]
	for _, o := range list[1:] {
		f32.Add(products.Data, products.Data, s.grams[o].Data)
		total += s.spreads[o]
	}
	gram.Finish(1 / max(total, 1e-12))
}

func (s *search) record(set angles.Set, solution *svm.Solution, heldOut []int) {
	s.converged = s.converged && solution.Converged
	if len(heldOut) == 1 {
		s.tests.take(set, solution.Scores, s.folds.Of, heldOut[0])
		return
	}
	for side, f := range heldOut {
		s.outers[f].take(set, solution.Scores, s.folds.Of, heldOut[1-side])
	}
}
