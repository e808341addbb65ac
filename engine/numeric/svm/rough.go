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
	probedRows     = 64
	roughTolerance = 0.2
)

// runs are places in a row, each the start of matrix.Lanes columns.
type runs []int

// strongRuns goes by the power of each column.
func strongRuns(power []float32) runs {
	sums := make([]float32, len(power)/matrix.Lanes)
	for n := range sums {
		sums[n] = f32.Sum(power[n*matrix.Lanes:][:matrix.Lanes])
	}
	order := lists.UpTo(len(sums))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sums[b], sums[a]) })
	strong := lists.Map(order[:len(order)/narrowing], func(n int) int { return n * matrix.Lanes })
	slices.Sort(strong)
	return strong
}

func (r runs) gather(dst, row []float32) {
	for n, first := range r {
		copy(dst[n*matrix.Lanes:], row[first:][:matrix.Lanes])
	}
}

func (r runs) of(row []float32) []float32 {
	narrow := make([]float32, len(r)*matrix.Lanes)
	r.gather(narrow, row)
	return narrow
}

// probedPower is each column's sum of squares over a few rows.
func probedPower(x matrix.Matrix) []float32 {
	power := make([]float32, x.Cols)
	for i := 0; i < x.Rows; i += x.Rows/probedRows + 1 {
		f32.MulAdd(power, x.Row(i), x.Row(i))
	}
	return power
}

// startRoughly gives a start to those machines that have none, if their rows allow it.
func startRoughly(ctx context.Context, machines []*primal) error {
	x := machines[0].X
	cold := slices.DeleteFunc(slices.Clone(machines), func(p *primal) bool { return p.isNear })
	if len(cold) == 0 || x.Cols < leastNarrowed {
		return nil
	}
	power := probedPower(x)
	strong := strongRuns(power)
	strongPower := strong.of(power)
	cold = slices.DeleteFunc(cold, func(p *primal) bool {
		return f32.DotProduct(strong.of(p.S), strongPower) <= leastShare*f32.DotProduct(p.S, power)
	})
	if len(cold) == 0 {
		return nil
	}
	narrow := matrix.New(x.Rows, len(strongPower))
	for i := range x.Rows {
		strong.gather(narrow.Row(i), x.Row(i))
	}
	rough := lists.Map(cold, func(p *primal) *primal {
		rows := Features{X: narrow, S: strong.of(p.S), Centred: p.Centred}
		return newPrimal(Problem{Rows: rows, Y: p.y, C: p.c}, roughTolerance)
	})
	err := train(ctx, rough)
	if err != nil {
		return err
	}
	for n, p := range cold {
		p.startFrom(rough[n].solution())
	}
	return nil
}
