package orient

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/parallel"
)

// products are the inner products of mapped faces, centred on those that are trained on.
// They add up over orientations, so they are found once for every set.
type products struct {
	training []int
	placeOf  []int // of each training face in that list
	parts    [angles.Orientations]part
	scratch  parallel.Pool[multiplier]
}

// part is one orientation's share of the products.
type part struct {
	rows     matrix.Matrix // of each training face with every face
	diagonal []float32
	// spread is the training faces' mean squared distance from their mean. The mapping was
	// learned from labels, so unlike a bank's scale this is taken from those faces alone.
	spread float32
}

// multiplier is the scratch space for finding a part.
type multiplier struct {
	all, training matrix.Matrix
	packer        matrix.Packer
}

// find takes a row for each region, orientation after orientation, and a column for each face.
func (p *products) find(ctx context.Context, mapped matrix.Matrix, y []int8) error {
	p.training = p.training[:0]
	p.placeOf = make([]int, len(y))
	shares := make([]float32, len(y))
	for face, label := range y {
		if label != 0 {
			p.placeOf[face] = len(p.training)
			p.training = append(p.training, face)
			shares[face] = 1
		}
	}
	f32.Scale(shares, shares, 1/float32(len(p.training)))
	regions := mapped.Rows / angles.Orientations
	return parallel.For(ctx, angles.Orientations, func(o int) error {
		block := mapped.View(o*regions, 0, regions, len(y))
		for region := range regions {
			row := block.Row(region)
			f32.AddScalar(row, row, -f32.DotProduct(row, shares))
		}
		return p.scratch.Use(func(m *multiplier) error {
			m.multiply(&p.parts[o], block, p.training)
			return nil
		})
	})
}

func (m *multiplier) multiply(into *part, block matrix.Matrix, training []int) {
	m.all.Resize(block.Cols, block.Rows)
	m.training.Resize(len(training), block.Rows)
	matrix.Transpose(m.all, block, nil)
	for place, face := range training {
		copy(m.training.Row(place), m.all.Row(face))
	}
	into.rows.Reshape(len(training), block.Cols)
	m.packer.AddCross(into.rows, m.training, m.all, nil)
	into.diagonal = make([]float32, block.Cols)
	for place, face := range training {
		into.diagonal[face] = into.rows.Row(place)[face]
	}
	into.spread = f32.Sum(into.diagonal) / float32(len(training))
}

// of returns a set's inner products, scaled to a spread of 1.
func (p *products) of(set angles.Set) svm.Products {
	list := set.List()
	diagonal := make([]float32, len(p.placeOf))
	var spread float32
	for _, o := range list {
		f32.Add(diagonal, diagonal, p.parts[o].diagonal)
		spread += p.parts[o].spread
	}
	row := func(dst []float32, face int) {
		copy(dst, p.parts[list[0]].rows.Row(p.placeOf[face]))
		for _, o := range list[1:] {
			f32.Add(dst, dst, p.parts[o].rows.Row(p.placeOf[face]))
		}
	}
	return svm.Products{Diagonal: diagonal, Row: row, Scale: 1 / max(spread, 1e-12)}
}
