package orient

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// products are the inner products of the mapped faces that are trained on, centred on their mean.
// They add up over orientations, so they are found once for every set.
type products struct {
	training, heldOut []int
	parts             [angles.Orientations]part
	unit              float32 // by which all the products were multiplied, to bring them near 1
	scratch           parallel.Pool[multiplier]
}

// part is one orientation's share of the products.
type part struct {
	training, heldOut matrix.Matrix // the faces themselves, one to a row
	rows              matrix.Matrix // the products, each plus the spread
	diagonal          []float32
	// spread is the training faces' mean squared distance from their mean. The mapping was
	// learned from labels, so unlike a bank's scale this is taken from those faces alone.
	spread float32
	scores matrix.Matrix // of the held-out faces, by each set that has this orientation
}

// multiplier is the scratch space for one part at a time.
type multiplier struct {
	all, betas, weights matrix.Matrix
	packer              matrix.Packer
}

// find takes a row for each region, orientation after orientation, and a column for each face.
func (p *products) find(ctx context.Context, mapped matrix.Matrix, y []int8) error {
	p.training = lists.Where(y, func(label int8) bool { return label != 0 })
	p.heldOut = lists.Where(y, func(label int8) bool { return label == 0 })
	shares := make([]float32, len(y))
	for _, face := range p.training {
		shares[face] = 1 / float32(len(p.training))
	}
	regions := mapped.Rows / angles.Orientations
	err := p.eachPart(ctx, func(ctx context.Context, o int, m *multiplier) error {
		block := mapped.View(o*regions, 0, regions, len(y))
		for region := range regions {
			row := block.Row(region)
			f32.AddScalar(row, row, -f32.DotProduct(row, shares))
		}
		m.all.Resize(block.Cols, block.Rows)
		matrix.Transpose(m.all, block, nil)
		m.all.PickInto(&p.parts[o].training, p.training)
		m.all.PickInto(&p.parts[o].heldOut, p.heldOut)
		return p.parts[o].multiply(ctx)
	})
	if err != nil {
		return err
	}
	return p.standardise(ctx)
}

func (p *products) eachPart(ctx context.Context, work func(ctx context.Context, o int, m *multiplier) error) error {
	share := parallel.Shared(ctx, angles.Orientations)
	return parallel.For(ctx, angles.Orientations, func(o int) error {
		return p.scratch.Use(func(m *multiplier) error { return work(share, o, m) })
	})
}

func (p *part) multiply(ctx context.Context) error {
	p.rows.Reshape(p.training.Rows, p.training.Rows)
	err := matrix.Gram(ctx, p.rows, p.training, nil, parallel.Silent)
	p.readDiagonal()
	p.spread = f32.Mean(p.diagonal)
	return err
}

func (p *part) readDiagonal() {
	p.diagonal = lists.Map(lists.UpTo(p.rows.Rows), func(i int) float32 { return p.rows.Row(i)[i] })
}

// standardise adds each part's spread to its products, which gives any sum of them the bias feature that it would
// have at a spread of 1. It then rounds them so that their sums are exact, and so the same in any order.
func (p *products) standardise(ctx context.Context) error {
	var spread, largest float32
	for o := range p.parts {
		spread += p.parts[o].spread
		largest += slices.Max(p.parts[o].diagonal) + p.parts[o].spread
	}
	p.unit = angles.Orientations / max(spread, 1e-12)
	_, exponent := math.Frexp(float64(largest * p.unit))
	coarse := float32(math.Ldexp(3, exponent)) // adding this drops the digits that a sum would have no room for
	return p.eachPart(ctx, func(_ context.Context, o int, _ *multiplier) error {
		part := &p.parts[o]
		part.spread = float32(part.spread*p.unit+coarse) - coarse
		for i := range part.rows.Rows {
			row := part.rows.Row(i)
			f32.Affine(row, row, p.unit, part.spread+coarse)
			f32.AddScalar(row, row, -coarse)
		}
		part.readDiagonal()
		return nil
	})
}

// score gives each machine the scores of the held-out faces. That is one product through the weights for all the
// machines that have an orientation, which spares every product of a training face with a held-out one.
func (p *products) score(ctx context.Context, machines []machine) error {
	with := func(o int) []int { return lists.Where(machines, func(m machine) bool { return m.set.Has(o) }) }
	err := p.eachPart(ctx, func(_ context.Context, o int, m *multiplier) error {
		part, users := &p.parts[o], with(o)
		m.betas.Resize(len(users), len(p.training))
		for row, user := range users {
			f32.Scale(m.betas.Row(row), machines[user].beta, p.unit)
		}
		m.weights.Resize(len(users), part.training.Cols)
		matrix.Mul(m.weights, m.betas, part.training)
		part.scores.Reshape(len(users), len(p.heldOut))
		m.packer.AddCross(part.scores, m.weights, part.heldOut, nil)
		return nil
	})
	if err != nil {
		return err
	}
	for i := range machines {
		machines[i].scores = make([]float32, len(p.training)+len(p.heldOut))
	}
	for o := range p.parts {
		for row, user := range with(o) {
			for place, score := range p.parts[o].scores.Row(row) {
				machines[user].scores[p.heldOut[place]] += score
			}
		}
	}
	return nil
}
