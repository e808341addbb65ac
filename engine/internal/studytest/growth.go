package studytest

import (
	"fmt"
	"testing"

	"gaborscope/engine/data/face"
	"gaborscope/engine/study"
)

// Growth times a study on 612 faces of 102 people and on ten times as many, at the size of a detection crop.
// Their label is "striped". With -cpu 1, the times are those of one core.
func Growth(b *testing.B, run func(*study.Faces)) {
	for _, people := range []int{102, 1020} {
		b.Run(fmt.Sprint(people, " people"), func(b *testing.B) {
			d := Synthetic(b, Recipe{People: people, Photos: 6, W: 70, H: 100, Contrast: 0.1})
			faces := AsTheyAre(b, d, study.Selection{Frame: face.DetectionFrame(), EveryPhoto: true})
			for b.Loop() {
				run(faces)
			}
		})
	}
}
