package confound

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"gaborscope/engine/study"
)

// OfIdentity returns the circumstances that the photos of each person share, and by which they could be recognised.
// Brightness, the light from above and size are left out, since skin, hair and build decide them too.
func OfIdentity(faces *study.Faces) (found []study.Confound) {
	const leastShare = 0.5 // of the variance, beyond what chance puts between people
	tried := []study.Circumstance{study.SideLight, study.Yaw, study.Roll}
	for n, numbers := range faces.Measure(tried...) {
		c := tried[n]
		share, p := betweenPeople(faces, ranked(numbers))
		p *= float64(len(tried))
		if share >= leastShare && p < FalseAlarms && stat.StdDev(known(numbers), nil) >= leastGapIn(c, 0) {
			found = append(found, study.Confound{Label: study.Identity, With: string(c), P: p, Measured: true})
		}
	}
	return found
}

// betweenPeople is Kruskal and Wallis's test, with the share of the ranks' variance that lies between people.
func betweenPeople(faces *study.Faces, ranks []float64) (share, p float64) {
	sums := make([]float64, len(faces.Subjects))
	counts := make([]float64, len(faces.Subjects))
	var total, photos float64
	for sample, person := range faces.SubjectOf {
		if !math.IsNaN(ranks[sample]) {
			sums[person] += ranks[sample] - 0.5
			counts[person]++
			total += (ranks[sample] - 0.5) * (ranks[sample] - 0.5)
			photos++
		}
	}
	var between, people float64
	for person, count := range counts {
		if count > 0 {
			between += sums[person] * sums[person] / count
			people++
		}
	}
	if people < 2 || photos <= people || total == 0 {
		return 0, 1
	}
	h := (photos - 1) * between / total
	return (h - people + 1) / (photos - people), distuv.ChiSquared{K: people - 1}.Survival(h)
}
