package network

import "gaborscope/engine/numeric/matrix"

// stripLength is how many values a depthwise filter makes before the convolution takes them: few enough to stay
// in the first-level cache.
const stripLength = 4096

// block is a convolution with the operators that run in the same step. All but the convolution may be nil.
type block struct {
	depthwise, convolution, residual, activation *node
}

// blockEndingAt matches activation(convolution(depthwise(x)) + pad(residual)), where nothing else reads the parts.
func (c *compiler) blockEndingAt(n *node) block {
	var b block
	private := func(part *node, k kind) bool { return part.is(k) && c.uses[part] == 1 }
	if n.is(relu) || n.is(prelu) {
		b.activation = n
		n = n.inputs[0]
		if c.uses[n] > 1 {
			return block{}
		}
	}
	if n.is(add) && private(n.inputs[1], convolution) {
		b.residual = n.inputs[0]
		n = n.inputs[1]
		if b.residual.is(pad) && b.residual.pixels() == b.residual.inputs[0].pixels() {
			b.residual = b.residual.inputs[0]
		}
	}
	if !n.is(convolution) {
		return block{}
	}
	b.convolution = n
	if b.pointwise() && private(n.inputs[0], depthwise) {
		b.depthwise = n.inputs[0]
	}
	return b
}

func (b block) pointwise() bool {
	return b.convolution.inputs[1].pixels() == 1 && b.convolution.stride == 1
}

func (b block) source() *node {
	if b.depthwise != nil {
		return b.depthwise.inputs[0]
	}
	return b.convolution.inputs[0]
}

func (b block) inputs() []*node {
	if b.residual == nil {
		return []*node{b.source()}
	}
	return []*node{b.source(), b.residual}
}

// operation returns nil for a block that the kernels cannot run.
func (b block) operation(isInput func(*node) bool) operation {
	source := b.source()
	window := b.convolution.inputs[1].width
	stride := b.convolution.stride
	switch {
	case b.depthwise != nil:
		stride = b.depthwise.stride
		fits := b.depthwise.inputs[1].shape == shape{3, 3, source.channels} && b.depthwise.same && stride <= 2
		if !fits || source.width%stride != 0 || source.height%stride != 0 || isInput(source) {
			return nil
		}
		return separable(depthwiseFilter(b.depthwise), stride, b.layer(source.channels))
	case isInput(source):
		// Of an odd amount of padding, the larger part goes below and to the right.
		padding := max((b.convolution.width-1)*stride+window-source.width, 0)
		if padding > 2*inputMargin || source.width != source.height {
			return nil
		}
		return windowed(b.layer(source.channels), window, stride, inputMargin-padding/2)
	case b.pointwise():
		return pointwise(b.layer(source.channels))
	case !b.convolution.same:
		return windowed(b.layer(matrix.Padded(source.channels)), window, stride, 0)
	}
	return nil
}

// layer lays out the weights for patches in which a pixel has pixelStride values.
func (b block) layer(pixelStride int) *matrix.Layer {
	stored := b.convolution.inputs[1]
	outputs := b.convolution.channels
	layer := &matrix.Layer{
		Weights: alignedMatrix(stored.pixels()*pixelStride, outputs),
		Bias:    aligned(matrix.Padded(outputs)),
		Slopes:  aligned(matrix.Padded(outputs)),
	}
	byOutput := matrix.Over(stored.constant, outputs, stored.size())
	for pixel := range stored.pixels() {
		from := byOutput.View(0, pixel*stored.channels, outputs, stored.channels)
		matrix.Transpose(layer.Weights.View(pixel*pixelStride, 0, stored.channels, outputs), from, nil)
	}
	copy(layer.Bias, b.convolution.inputs[2].constant)
	switch {
	case b.activation == nil:
		for i := range layer.Slopes {
			layer.Slopes[i] = 1
		}
	case b.activation.is(prelu):
		copy(layer.Slopes, b.activation.inputs[1].constant)
	}
	return layer
}

func depthwiseFilter(n *node) matrix.Matrix {
	filter := alignedMatrix(matrix.DepthwiseRows, n.channels)
	for tap := range matrix.DepthwiseRows - 1 {
		copy(filter.Row(tap), n.inputs[1].constant[tap*n.channels:])
	}
	copy(filter.Row(matrix.DepthwiseRows-1), n.inputs[2].constant)
	return filter
}

// residualRows returns rows of a block's second input, or an empty matrix if it has none.
func residualRows(in []*tensor, y, count int) matrix.Matrix {
	if len(in) < 2 {
		return matrix.Matrix{}
	}
	return in[1].rows(y, count)
}

func pointwise(layer *matrix.Layer) operation {
	return func(out *tensor, in []*tensor, _ *workspace) {
		patches := matrix.Patches{First: in[0].rows(0, out.height), Runs: 1}
		layer.Apply(out.rows(0, out.height), patches, residualRows(in, 0, out.height))
	}
}

// windowed is a convolution whose first window starts corner pixels in from the top left of the stored values.
func windowed(layer *matrix.Layer, window, stride, corner int) operation {
	return func(out *tensor, in []*tensor, _ *workspace) {
		source := in[0]
		first := matrix.Matrix{Rows: out.width, Cols: window * source.pixelStride, Stride: stride * source.pixelStride}
		for y := range out.height {
			first.Data = source.data[(corner+y*stride)*source.rowStride+corner*source.pixelStride:]
			patches := matrix.Patches{First: first, Runs: window, RunStride: source.rowStride}
			layer.Apply(out.rows(y, 1), patches, residualRows(in, y, 1))
		}
	}
}

// separable is a depthwise filter and then a pointwise convolution, a strip of rows at a time.
func separable(filter matrix.Matrix, stride int, layer *matrix.Layer) operation {
	return func(out *tensor, in []*tensor, work *workspace) {
		source := in[0]
		strip := featureMap(shape{out.height, out.width, source.channels})
		strip.data = work.strip
		stripRows := max(stripLength/strip.rowStride, 1)
		for top := 0; top < out.height; top += stripRows {
			count := min(stripRows, out.height-top)
			for i := range count {
				middle := (top+i+1)*stride - 1
				above := work.rowOrZeros(source, middle-1)
				below := work.rowOrZeros(source, middle+1)
				matrix.Depthwise(strip.row(i), above, source.row(middle), below, filter, stride)
			}
			patches := matrix.Patches{First: strip.rows(0, count), Runs: 1}
			layer.Apply(out.rows(top, count), patches, residualRows(in, top, count))
		}
	}
}
