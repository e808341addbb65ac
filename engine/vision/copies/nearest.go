package copies

import (
	"context"
	"math"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/sys/parallel"
)

// Neighbour is the picture most like another, pixel by pixel. Gaps are in standard deviations of their greys.
type Neighbour struct {
	Place            int // -1 for none
	Gap, GreatestGap float64
}

// Nearest returns each picture's neighbour, among those that compares allows it. Gap is a root mean square.
func (s *Search) Nearest(ctx context.Context, compares func(own, other int) bool) ([]Neighbour, error) {
	lists, err := s.shortlists(ctx, compares)
	if err != nil {
		return nil, err
	}
	pixels := s.size.X * s.size.Y
	nearest := make([]Neighbour, len(lists))
	newBuffer := func() []float32 { return make([]float32, 2*pixels) }
	return nearest, parallel.With(ctx, len(lists), newBuffer, func(buffer []float32, i int) error {
		own, gaps := buffer[:pixels], buffer[pixels:]
		raster.StandardiseBytes(own, s.pictures[i])
		nearest[i] = Neighbour{Place: -1, Gap: math.Inf(1)}
		for _, other := range lists[i].appendOthers(nil) {
			raster.StandardiseBytes(gaps, s.pictures[other])
			f32.Sub(gaps, gaps, own)
			gap := math.Sqrt(float64(f32.SumOfSquares(gaps)) / float64(pixels))
			if gap < nearest[i].Gap {
				nearest[i] = Neighbour{int(other), gap, float64(max(f32.Max(gaps), -f32.Min(gaps)))}
			}
		}
		return nil
	})
}
