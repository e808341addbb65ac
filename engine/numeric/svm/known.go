package svm

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
)

const sliceWidth = 384 // columns of the rows that are gathered at a time

// knownProducts are the inner products of the rows that blocks have asked for. The folds of one label
// end on much the same rows, so each finds most of its own here.
type knownProducts struct {
	s, roots []float32
	rows     []int
	products matrix.Matrix
	slice    matrix.Matrix
	packer   matrix.Packer
}

// include finds the products that the wanted rows lack, and returns those rows' places.
func (k *knownProducts) include(ctx context.Context, f Features, wanted []int) (places []int) {
	if !slices.Equal(k.s, f.S) {
		k.s = f.S
		k.roots = make([]float32, len(f.S))
		f32.Sqrt(k.roots, f.S)
		k.rows = nil
	}
	placeOf := k.places(f.X.Rows)
	fresh := slices.DeleteFunc(slices.Clone(wanted), func(i int) bool { return placeOf[i] >= 0 })
	total := len(fresh) + len(k.rows)
	addedEntries := total*total - len(k.rows)*len(k.rows)
	if total > largestBlock || addedEntries > 3*len(wanted)*len(wanted)/2 {
		k.rows = nil
		fresh = wanted
	}
	if len(fresh) > 0 {
		k.prepend(ctx, f.X, fresh)
		placeOf = k.places(f.X.Rows)
	}
	return lists.Map(wanted, func(i int) int { return placeOf[i] })
}

// places gives each of n rows its place among the known ones, or −1.
func (k *knownProducts) places(n int) []int {
	placeOf := slices.Repeat([]int{-1}, n)
	for place, i := range k.rows {
		placeOf[i] = place
	}
	return placeOf
}

// prepend weights both factors by √S, so that a product is rounded alike whichever row came first.
func (k *knownProducts) prepend(ctx context.Context, x matrix.Matrix, fresh []int) {
	rows := slices.Concat(fresh, k.rows)
	products := matrix.New(len(rows), len(rows))
	k.slice.Resize(len(rows), sliceWidth)
	for from := 0; from < x.Cols && ctx.Err() == nil; from += sliceWidth {
		end := min(from+sliceWidth, x.Cols)
		slice := k.slice.View(0, 0, len(rows), end-from)
		for place, i := range rows {
			f32.Mul(slice.Row(place), x.Row(i)[from:end], k.roots[from:end])
		}
		k.packer.AddLowerGram(products.View(0, 0, len(rows), len(fresh)), slice, nil)
	}
	for place := range k.rows {
		copy(products.Row(len(fresh) + place)[len(fresh):], k.products.Row(place))
	}
	matrix.Mirror(products)
	k.rows = rows
	k.products = products
}
