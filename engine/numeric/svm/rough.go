package svm

import (
	"cmp"
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
)

// Most of a face's spectrum lies in a few frequencies. A machine trained on those alone costs little, and
// leaves few rows to be moved with all the columns. It changes the time taken, not the answer.
const (
	narrowing      = 8    // how many times fewer the strong columns are
	leastNarrowed  = 2000 // columns, below which that saves nothing
	leastShare     = 0.8  // of the rows' squared length that they must hold
	roughPasses    = 60
	roughTolerance = 0.2
)

// strongRuns goes by the power of each column, as it is weighted.
func strongRuns(power, weights []float32) matrix.Runs {
	sums := make([]float32, len(power)/matrix.Lanes)
	for n := range sums {
		sums[n] = f32.DotProduct(power[n*matrix.Lanes:][:matrix.Lanes], weights[n*matrix.Lanes:])
	}
	order := lists.UpTo(len(sums))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sums[b], sums[a]) })
	strong := lists.Map(order[:len(order)/narrowing], func(n int) int { return n * matrix.Lanes })
	slices.Sort(strong)
	return strong
}

// startRoughly gives a start to those machines that have none, if their rows allow it.
func startRoughly(ctx context.Context, machines []*primal) error {
	x := machines[0].X
	cold := slices.DeleteFunc(slices.Clone(machines), func(p *primal) bool { return p.isNear })
	if len(cold) == 0 || x.Cols < leastNarrowed {
		return nil
	}
	power := x.Variance
	strong := strongRuns(power, cold[0].S)
	strongPower := strong.Of(power)
	cold = slices.DeleteFunc(cold, func(p *primal) bool {
		return f32.DotProduct(strong.Of(p.S), strongPower) <= leastShare*f32.DotProduct(p.S, power)
	})
	if len(cold) == 0 {
		return nil
	}
	narrow, err := x.Narrowed(ctx, strong)
	if err != nil {
		return err
	}
	rough := lists.Map(cold, func(p *primal) *primal {
		rows := Features{X: narrow, S: strong.Of(p.S)}
		machine := newPrimal(Problem{Rows: rows, Y: p.y, C: p.c}, roughTolerance)
		// The weak columns hardly correlate from row to row, so they add little but length.
		machine.ridge = f32.DotProduct(p.S, power) - f32.DotProduct(rows.S, strongPower)
		machine.isRough = true
		return machine
	})
	err = train(ctx, rough)
	if err != nil {
		return err
	}
	for n, p := range cold {
		p.startFrom(rough[n].solution())
	}
	return nil
}

// nextRoughly has a rough machine sweep, check once, and sweep again.
func (p *primal) nextRoughly(areFew bool, unsettled float32) stage {
	isSettled := unsettled < p.allowed || p.passes > roughPasses
	switch {
	case p.isNear && isSettled:
		return finished
	case !p.isNear && (areFew || p.passes > roughPasses):
		return checking
	}
	return sweeping
}
