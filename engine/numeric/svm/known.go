package svm

import (
	"context"
	"slices"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// knownProducts are the inner products of the rows that blocks have asked for, about the mean of all the rows.
// The folds of one label end on much the same rows, so each finds most of its own here.
type knownProducts struct {
	s        []float32
	rows     matrix.Rounded
	placeOf  map[int]int // among those
	products matrix.Matrix
}

// include finds the products that the wanted rows lack, and returns those rows' places.
func (k *knownProducts) include(ctx context.Context, f Features, wanted []int) (places []int, err error) {
	fresh := slices.DeleteFunc(slices.Clone(wanted), func(i int) bool {
		_, isKnown := k.placeOf[i]
		return isKnown
	})
	old := k.rows.Len()
	total := old + len(fresh)
	isDearer := total*total-old*old >= len(wanted)*len(wanted)
	if isDearer || total > largestBlock || !slices.Equal(k.s, f.S) {
		k.rows.Clear()
		*k = knownProducts{s: f.S, rows: k.rows, placeOf: map[int]int{}}
		fresh = wanted
	}
	if len(fresh) > 0 {
		err = k.add(ctx, f.X, fresh)
	}
	return lists.Map(wanted, func(i int) int { return k.placeOf[i] }), err
}

func (k *knownProducts) add(ctx context.Context, x *matrix.Compact, fresh []int) error {
	old := k.rows.Len()
	total := old + len(fresh)
	for n, i := range fresh {
		k.placeOf[i] = old + n
	}
	if err := k.rows.AppendWeighted(ctx, x, fresh, k.s); err != nil {
		return err
	}
	added := matrix.New(total, len(fresh))
	batch := k.rows.Part(old, total)
	if err := k.rows.Part(0, old).Cross(ctx, added, batch); err != nil {
		return err
	}
	if err := batch.Gram(ctx, added.View(old, 0, len(fresh), len(fresh)), parallel.Silent); err != nil {
		return err
	}
	k.products = bordered(k.products, added)
	return nil
}

// bordered returns a symmetric matrix with more columns, and as many more rows.
func bordered(m, columns matrix.Matrix) matrix.Matrix {
	if m.Rows == 0 {
		return columns
	}
	larger := matrix.New(columns.Rows, columns.Rows)
	for i := range m.Rows {
		copy(larger.Row(i), m.Row(i))
		copy(larger.Row(i)[m.Cols:], columns.Row(i))
	}
	matrix.Transpose(larger.View(m.Rows, 0, columns.Cols, columns.Rows), columns, nil)
	return larger
}
