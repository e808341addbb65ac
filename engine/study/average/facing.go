package average

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"gaborscope/engine/sys/lists"
)

// widestTurn is how many degrees a head may be turned from the others of its average. Beyond that, a warp
// cannot hide the turn, and the average grows ghostly ears and a second outline.
const widestTurn = 20

// facingAlike returns the samples that face about as the middle one does. Of a mixture of views it keeps the
// frontal ones, if they are a fair share, so that groups with different mixtures can still be compared.
func (s shaper) facingAlike(samples []int) []int {
	yaws := s.yaws(samples)
	if len(yaws) == 0 || !s.mayAlign {
		return samples
	}
	near := func(yaw float64) []int {
		return slices.DeleteFunc(slices.Clone(samples), func(sample int) bool {
			found := s.crop(sample).Mesh
			return found != nil && math.Abs(found.Yaw-yaw) > widestTurn
		})
	}
	slices.Sort(yaws)
	alike := near(yaws[len(yaws)/2])
	frontal := near(0)
	isMixture := 5*len(alike) < 4*len(samples)
	if isMixture && 6*len(frontal) >= len(samples) {
		return frontal
	}
	return alike
}

// areTurned reports whether most of some samples, which all have meshes, are seen from the side.
func (s shaper) areTurned(samples []int) bool {
	isTurned := func(sample int) bool { return math.Abs(s.crop(sample).Mesh.Yaw) > widestTurn }
	return 2*len(lists.Where(samples, isTurned)) > len(samples)
}

// yaws are those of the samples that have a mesh.
func (s shaper) yaws(samples []int) (yaws []float64) {
	for _, sample := range samples {
		if s.crop(sample).Mesh != nil {
			yaws = append(yaws, s.crop(sample).Mesh.Yaw)
		}
	}
	return yaws
}

func (s shaper) meanYaw(samples []int) float64 {
	yaws := s.yaws(samples)
	return floats.Sum(yaws) / float64(max(len(yaws), 1))
}

// CheckSameView refuses to blend two heads whose yaws are over so many degrees apart: each shows what the other hides.
func CheckSameView(yaw, other, most float64) error {
	if apart := math.Abs(yaw - other); apart > most {
		return fmt.Errorf("the two are seen from different sides, %.0f° apart, and blending cannot turn a head: "+
			"choose two that face the same way", apart)
	}
	return nil
}
