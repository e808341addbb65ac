package matrix

import (
	"context"
	"math"
	"unsafe"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i16"

	"gaborscope/engine/sys/parallel"
)

// longestRounded is the greatest length of a rounded row, in steps. By Cauchy and Schwarz, two such rows' product
// fits in 32 bits, even if rounding lengthens each of 400,000 columns.
const longestRounded = 46_000

// Rounded is rows of 16-bit whole numbers, whose inner products take half the time of float32 ones and are the same on
// every processor. Rounding changes a product by about 1e-5 of the two rows' lengths multiplied.
type Rounded struct {
	pairs Matrix // each element holds the bits of two whole numbers
	steps []float32
}

// Rounded returns a rounded copy of m.
func (m Matrix) Rounded(ctx context.Context) (r Rounded, err error) {
	err = r.add(ctx, m.Rows, m.Cols, m.newSource)
	return r, err
}

// Len is the number of rows.
func (r Rounded) Len() int { return len(r.steps) }

// Clear drops the rows and keeps their storage.
func (r *Rounded) Clear() { r.steps = nil }

// add appends so many rows from the sources that newSource makes.
func (r *Rounded) add(ctx context.Context, rows, cols int, newSource func() RowSource) error {
	first := r.Len()
	kept := r.pairs.Data[:first*r.pairs.Stride]
	r.pairs.Resize(first+rows, (cols+1)/2)
	copy(r.pairs.Data, kept) // free unless the storage moved
	r.steps = append(r.steps, make([]float32, rows)...)
	newRounder := func() func(i int) {
		source := newSource()
		row := make([]float32, cols)
		return func(i int) {
			source(row, i)
			r.steps[first+i] = stepFor(row)
			r.set(first+i, row)
		}
	}
	return parallel.With(ctx, rows, newRounder, func(rounder func(int), i int) error {
		rounder(i)
		return nil
	})
}

// stepFor is the finest step at which a row's numbers and its products fit.
func stepFor(row []float32) float32 {
	length := float32(math.Sqrt(float64(f32.SumOfSquares(row))))
	return max(length/longestRounded, f32.MaxAbs(row)/math.MaxInt16)
}

// set rounds the values of row i, which has its step.
func (r Rounded) set(i int, values []float32) {
	whole := bitsAs[int16](r.pairs.Row(i))
	whole[len(whole)-1] = 0 // it is spare if the values are odd in number
	r.steps[i] = round(whole, values, r.steps[i])
}

// Gram fills dst, which holds zeros, with the rows' inner products, on every core.
func (r Rounded) Gram(ctx context.Context, dst Matrix, progress parallel.Progress) error {
	err := inBlocks(ctx, dst, r.pairs, r.pairs, addWholeCross, true, progress)
	if err == nil {
		r.finishGram(dst)
	}
	return err
}

// finishGram turns a lower triangle of whole products into a square of real ones.
func (r Rounded) finishGram(dst Matrix) {
	scales := make([]float32, r.Len())
	for i, step := range r.steps {
		scaleWhole(dst.Row(i)[:i+1], step, r.steps, scales)
	}
	Mirror(dst.View(0, 0, r.Len(), r.Len()))
}

// cross fills dst, which holds zeros, with the inner products of each row with each of the other's, on every core.
func (r Rounded) cross(ctx context.Context, dst Matrix, other Rounded) error {
	err := inBlocks(ctx, dst, r.pairs, other.pairs, addWholeCross, false, parallel.Silent)
	if err != nil {
		return err
	}
	scales := make([]float32, other.Len())
	for i, step := range r.steps {
		scaleWhole(dst.Row(i)[:other.Len()], step, other.steps, scales)
	}
	return nil
}

// CrossWithLast returns the inner products of every row with each of the last few.
func (r Rounded) CrossWithLast(ctx context.Context, few int) (Matrix, error) {
	first := r.Len() - few
	last := Rounded{pairs: r.pairs.View(first, 0, few, r.pairs.Cols), steps: r.steps[first:]}
	dst := New(r.Len(), few)
	return dst, r.cross(ctx, dst, last)
}

// RoundedCross is Cross for the rows as they would be Rounded. It holds few of a's in that form at a time.
func RoundedCross(ctx context.Context, a, b Matrix) (Matrix, error) {
	const height = 8 * stripRows
	dst := New(a.Rows, b.Rows)
	right, err := b.Rounded(ctx)
	var left Rounded
	for first := 0; err == nil && first < a.Rows; first += height {
		rows := a.View(first, 0, min(height, a.Rows-first), a.Cols)
		left.Clear()
		err = left.add(ctx, rows.Rows, rows.Cols, rows.newSource)
		if err == nil {
			err = left.cross(ctx, dst.View(first, 0, rows.Rows, b.Rows), right)
		}
	}
	return dst, err
}

// scaleWhole turns whole products into real ones. The steps are multiplied first, so that neither row comes first.
func scaleWhole(products []float32, step float32, otherSteps, scratch []float32) {
	f32.Scale(scratch[:len(products)], otherSteps, step)
	f32.Int32ToFloat32Scale(products, bitsAs[int32](products), 1)
	f32.Mul(products, products, scratch)
}

func bitsAs[T int16 | int32](values []float32) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&values[0])), len(values)*floatBytes/int(unsafe.Sizeof(T(0))))
}

// portableWholeCross adds a·bᵀ, for rows of pairs, to the whole numbers in dst.
func portableWholeCross(_ *Packer, dst, a, b Matrix) {
	const depth, width = 1024, 16 // a part of b that stays in the first-level cache
	for k := 0; k < a.Cols; k += depth {
		end := min(k+depth, a.Cols)
		for first := 0; first < b.Rows; first += width {
			for i := range a.Rows {
				sums, left := bitsAs[int32](dst.Row(i)), bitsAs[int16](a.Row(i)[k:end])
				for j := first; j < min(first+width, b.Rows); j++ {
					sums[j] += i16.DotProduct(left, bitsAs[int16](b.Row(j)[k:end]))
				}
			}
		}
	}
}
