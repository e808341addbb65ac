package matrix

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
)

// Compact is a matrix in half the memory: each row is 16-bit whole numbers times a step of its own.
// It is never changed once made.
type Compact struct {
	Rows, Cols int
	// Origin was subtracted from every row, so that no digits are spent on what the rows have in common.
	Origin []float32
	// Mean and Variance are those of each column less its Origin, before rounding.
	Mean, Variance []float32

	values []int16
	steps  []float32
}

// RowSource writes row i. Each goroutine has its own.
type RowSource func(dst []float32, i int)

// compressedParts is a fixed split of the rows, so that their sums do not depend on the cores.
const compressedParts = 32

// Compress keeps at least one row, taken from the sources that newSource makes.
func Compress(ctx context.Context, rows, cols int, newSource func() RowSource) (*Compact, error) {
	c := newCompact(rows, cols)
	c.Origin = make([]float32, cols)
	newSource()(c.Origin, 0)
	parts := min(rows, compressedParts)
	sums, squares := New(parts, cols), New(parts, cols)
	err := parallel.With(ctx, parts, newSource, func(source RowSource, part int) error {
		row := make([]float32, cols)
		for i := max(part*rows/parts, 1); i < (part+1)*rows/parts && ctx.Err() == nil; i++ {
			source(row, i)
			f32.Sub(row, row, c.Origin)
			f32.Add(sums.Row(part), sums.Row(part), row)
			f32.MulAdd(squares.Row(part), row, row)
			c.steps[i] = round(c.row(i), row, f32.MaxAbs(row)/math.MaxInt16)
		}
		return nil
	})
	c.Mean = sums.sumOfRows(1 / float32(rows))
	c.Variance = squares.sumOfRows(1 / float32(rows))
	for j, mean := range c.Mean {
		c.Variance[j] = max(c.Variance[j]-mean*mean, 0)
	}
	return c, err
}

// Compressed is Compress for rows that are at hand.
func (m Matrix) Compressed(ctx context.Context) (*Compact, error) {
	return Compress(ctx, m.Rows, m.Cols, m.newSource)
}

func (m Matrix) newSource() RowSource {
	return func(dst []float32, i int) { copy(dst, m.Row(i)) }
}

func (m Matrix) sumOfRows(share float32) []float32 {
	sum := make([]float32, m.Cols)
	for i := range m.Rows {
		f32.AddScaled(sum, share, m.Row(i))
	}
	return sum
}

func newCompact(rows, cols int) *Compact {
	return &Compact{Rows: rows, Cols: cols, values: memory.Make[int16](rows * cols), steps: make([]float32, rows)}
}

// round sets dst to values in whole steps, and returns the step that it used.
func round(dst []int16, values []float32, step float32) float32 {
	const finest = 1e-15 // so that neither its inverse nor its square leaves the range of float32
	step = max(step, finest)
	f32.Float32ToInt16Scale(dst, values, 1/step)
	return step
}

func (c *Compact) row(i int) []int16 { return c.values[i*c.Cols:][:c.Cols] }

// Unpack fills dst with row i, from a column on.
func (c *Compact) Unpack(dst []float32, i, first int) {
	f32.Int16ToFloat32Scale(dst, c.row(i)[first:], c.steps[i])
}

// Centred fills dst with row i less the Mean.
func (c *Compact) Centred(dst []float32, i int) {
	c.Unpack(dst, i, 0)
	f32.Sub(dst, dst, c.Mean)
}

// Pick returns the given rows, Centred.
func (c *Compact) Pick(rows []int) Matrix {
	picked := New(len(rows), c.Cols)
	for place, i := range rows {
		c.Centred(picked.Row(place), i)
	}
	return picked
}

// Dot returns the inner product of row i with w.
func (c *Compact) Dot(w []float32, i int) float32 {
	return c.steps[i] * wholeDot(w[:c.Cols], c.row(i))
}

// AddWeighted adds factor·(gains·x + offsets) to dst, where x is row i and the product is by columns.
func (c *Compact) AddWeighted(dst []float32, factor float32, gains, offsets []float32, i int) {
	addWeighted(dst[:c.Cols], factor*c.steps[i], factor, gains[:c.Cols], offsets[:c.Cols], c.row(i))
}

// unpackedRun is how many numbers the portable forms unpack at a time.
const unpackedRun = 512

func portableWholeDot(w []float32, x []int16) (sum float32) {
	var buffer [unpackedRun]float32
	for from := 0; from < len(x); from += unpackedRun {
		f32.Int16ToFloat32Scale(buffer[:], x[from:], 1)
		sum += f32.DotProduct(buffer[:], w[from:])
	}
	return sum
}

// portableAddWeighted adds a·gains·x + b·offsets to dst.
func portableAddWeighted(dst []float32, a, b float32, gains, offsets []float32, x []int16) {
	var buffer [unpackedRun]float32
	for from := 0; from < len(x); from += unpackedRun {
		f32.Int16ToFloat32Scale(buffer[:], x[from:], a)
		f32.MulAdd(dst[from:], buffer[:], gains[from:])
	}
	f32.AddScaled(dst, b, offsets)
}

// Runs are places in a row, each the start of Lanes columns.
type Runs []int

// Of returns those columns of a row.
func (r Runs) Of(row []float32) []float32 {
	return gather(make([]float32, len(r)*Lanes), row, r)
}

func gather[T int16 | float32](dst, row []T, runs Runs) []T {
	for n, first := range runs {
		*(*[Lanes]T)(dst[n*Lanes:]) = [Lanes]T(row[first:])
	}
	return dst
}

// Narrowed returns a copy of some of the columns.
func (c *Compact) Narrowed(ctx context.Context, runs Runs) (*Compact, error) {
	narrow := newCompact(c.Rows, len(runs)*Lanes)
	narrow.Origin = runs.Of(c.Origin)
	narrow.Mean = runs.Of(c.Mean)
	narrow.Variance = runs.Of(c.Variance)
	narrow.steps = slices.Clone(c.steps)
	return narrow, parallel.InRuns(ctx, c.Rows, func(i int) { gather(narrow.row(i), c.row(i), runs) })
}
