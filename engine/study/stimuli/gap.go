package stimuli

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// gapOf compares people's means: by a paired t-test if most of them are in both classes, and otherwise by Welch's.
func gapOf(values []float64, sides []float32, people []int32, tests int) (g Gap) {
	var ofClass [2][]float64
	ofPerson := make([][2][]float64, slices.Max(people)+1)
	for i, value := range values {
		class := classOf(sides[i])
		ofClass[class] = append(ofClass[class], value)
		ofPerson[people[i]][class] = append(ofPerson[people[i]][class], value)
	}
	g.Means = [2]float64{stat.Mean(ofClass[0], nil), stat.Mean(ofClass[1], nil)}
	var means [2][]float64
	var changes []float64
	for _, own := range ofPerson {
		for class, values := range own {
			if len(values) > 0 {
				means[class] = append(means[class], stat.Mean(values, nil))
			}
		}
		if len(own[0]) > 0 && len(own[1]) > 0 {
			changes = append(changes, stat.Mean(own[0], nil)-stat.Mean(own[1], nil))
		}
	}
	p := welchP(means[0], means[1])
	if everyone := len(means[0]) + len(means[1]) - len(changes); 2*len(changes) > everyone {
		p = twoSidedP(stat.Mean(changes, nil), varianceOfMean(changes), float64(len(changes)-1))
	}
	g.P = min(p*float64(tests), 1)
	return g
}

func varianceOfMean(values []float64) float64 {
	return stat.Variance(values, nil) / float64(len(values))
}

func welchP(first, second []float64) float64 {
	a, b := varianceOfMean(first), varianceOfMean(second)
	freedom := (a + b) * (a + b) / (a*a/float64(len(first)-1) + b*b/float64(len(second)-1))
	return twoSidedP(stat.Mean(first, nil)-stat.Mean(second, nil), a+b, freedom)
}

// twoSidedP is 1 where there are too few people, or too little spread, to say anything.
func twoSidedP(estimate, variance, freedom float64) float64 {
	if !(variance > 0 && freedom > 0) {
		return 1
	}
	t := math.Abs(estimate) / math.Sqrt(variance)
	return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(t)
}
