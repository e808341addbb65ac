package features

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

// Score returns weights · features + bias for each face. A Linear set's weights are for the pixels themselves.
func (s Set) Score(ctx context.Context, faces *study.Faces, weights []float32, bias float32,
	progress parallel.Progress) ([]float32, error) {
	if s.Name == Shape {
		shapes, err := faces.Shapes(ctx, progress)
		scores := make([]float32, shapes.Rows)
		for i := range scores {
			scores[i] = f32.DotProduct(weights, shapes.Row(i)) + bias
		}
		return scores, err
	}
	scores, err := faces.Extract(ctx, 1, func() func(dst, pixels []float32) {
		extractor := s.Extractor(faces.W, faces.H)
		values := make([]float32, len(weights))
		return func(dst, pixels []float32) {
			if extractor != nil {
				extractor.Extract(values, pixels)
				pixels = values
			}
			dst[0] = f32.DotProduct(weights, pixels) + bias
		}
	}, progress)
	return scores.Transposed().Row(0), err
}
