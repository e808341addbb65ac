package matrix

import "github.com/tphakala/simd/f32"

// Layer is a convolution with its activation. Its rows are padded.
type Layer struct {
	Weights Matrix // a row for each value of a patch, and a column for each output
	Bias    []float32
	Slopes  []float32 // what negative outputs are multiplied by: 0 for ReLU, 1 for no activation
}

// Patches is a left factor that need not be copied out of a picture. Its row i is row i of First,
// followed by what lies RunStride further on, and so on for Runs runs in all.
type Patches struct {
	First           Matrix
	Runs, RunStride int
}

// Apply sets dst, whose rows are padded, to the activation of patches·Weights + Bias + residual.
// The residual is padded too. It may have fewer columns than dst, or none.
func (l *Layer) Apply(dst Matrix, patches Patches, residual Matrix) {
	// The assembly checks no bounds, so the far corners are checked here.
	first := patches.First
	lastRow := first.Rows - 1
	lastColumn := Padded(l.Weights.Cols) - 1
	_ = first.Data[lastRow*first.Stride+(patches.Runs-1)*patches.RunStride+first.Cols-1]
	_ = l.Weights.Data[(patches.Runs*first.Cols-1)*l.Weights.Stride+lastColumn]
	_ = l.Bias[lastColumn]
	_ = l.Slopes[lastColumn]
	_ = dst.Data[lastRow*dst.Stride+lastColumn]
	if residual.Cols > 0 {
		_ = residual.PaddedRow(lastRow)
	}
	applyLayer(l, dst, patches, residual)
}

func portableLayer(l *Layer, dst Matrix, patches Patches, residual Matrix) {
	dst.Cols = l.Weights.Cols
	part := patches.First
	for i := range part.Rows {
		out := dst.PaddedRow(i)
		copy(out, l.Bias)
		if residual.Cols > 0 {
			f32.AddScaled(out[:Padded(residual.Cols)], 1, residual.PaddedRow(i))
		}
	}
	for run := range patches.Runs {
		part.Data = patches.First.Data[run*patches.RunStride:]
		product(dst, part, l.Weights.View(run*part.Cols, 0, part.Cols, dst.Cols), true)
	}
	for i := range part.Rows {
		out := dst.PaddedRow(i)
		for j, value := range out {
			if value < 0 {
				out[j] = value * l.Slopes[j]
			}
		}
	}
}

// layerBand is the work of one call of a layer's assembly: some columns of every row. Strides are in bytes.
// The generator spells out the same fields.
type layerBand = struct {
	dst, patches, weights, residual, bias, slopes        *float32
	dstStride, patchStride, weightStride, residualStride int
	rows, depth, runs, runStride                         int
}

const floatBytes = 4

// noResidual stands for every row of a residual in the columns that it lacks.
var noResidual [panelWidth]float32

// band returns the work that starts at a column, and how many columns may be taken in one call.
func (l *Layer) band(column int, dst Matrix, patches Patches, residual Matrix) (layerBand, int) {
	band := layerBand{
		dst: &dst.Data[column], dstStride: dst.Stride * floatBytes,
		patches: &patches.First.Data[0], patchStride: patches.First.Stride * floatBytes,
		weights: &l.Weights.Data[column], weightStride: l.Weights.Stride * floatBytes,
		residual: &noResidual[0], bias: &l.Bias[column], slopes: &l.Slopes[column],
		rows: patches.First.Rows, depth: patches.First.Cols,
		runs: patches.Runs, runStride: patches.RunStride * floatBytes,
	}
	if column >= residual.Cols {
		return band, Padded(l.Weights.Cols) - column
	}
	band.residual = &residual.Data[column]
	band.residualStride = residual.Stride * floatBytes
	return band, Padded(residual.Cols) - column
}
