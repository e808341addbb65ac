package detect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
)

// Applied is a model's scores for new photos.
type Applied struct {
	Model  *Model
	Cohort study.Cohort
	Scores []float32
	Unsure []int // the samples that were scored although their eyes are doubtful
}

// Apply prepares a dataset's photos as the model's own were prepared, and scores them.
func (m *Model) Apply(ctx context.Context, d *dataset.Dataset, where []string,
	progress parallel.Progress) (*Applied, error) {
	selection := study.Selection{Where: where, Align: crops.ByEyes, Frame: m.Frame, Delta: m.Delta, EveryPhoto: true}
	if m.AsIs {
		selection.Align = crops.None
	}
	if m.Delta && !slices.ContainsFunc(d.Faces, func(f dataset.Face) bool { return f.Neutral }) {
		return nil, errors.New("this detector was trained with delta features, " +
			"so the new photos must include each person's neutral face, with a table that has the columns subject " +
			"and neutral; or else train without delta features")
	}
	faces, err := study.Load(ctx, d, selection, progress.Part(0, 0.8))
	if err != nil {
		return nil, err
	}
	if faces.W != m.W || faces.H != m.H {
		return nil, fmt.Errorf("this detector was trained on ready-made crops of %d by %d pixels, "+
			"and these photos are not that size: crop them the same way, or train on the original photos", m.W, m.H)
	}
	set, err := m.Filtering.Parse(m.Features)
	if err != nil {
		return nil, err
	}
	scores, err := faces.Extract(ctx, 1, func() func(dst, pixels []float32) {
		extractor := set.Extractor(m.W, m.H)
		features := make([]float32, len(m.Weights))
		return func(dst, pixels []float32) {
			if extractor != nil {
				extractor.Extract(features, pixels)
				pixels = features
			}
			dst[0] = f32.DotProduct(m.Weights, pixels) + m.Bias
		}
	}, progress.Part(0.8, 1))
	return &Applied{Model: m, Cohort: faces.Cohort, Scores: scores.Transposed().Row(0), Unsure: faces.Unsure()}, err
}
