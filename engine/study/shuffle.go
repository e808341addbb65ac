package study

import "math/rand/v2"

// Shuffle returns, for each sample, the sample whose label it takes. Labels are permuted at the level at which they
// vary: subjects with one value throughout, as with gender or age, exchange their values, and the others have their
// own faces shuffled. A sample that is not known keeps its label.
func Shuffle[T comparable](y []T, known func(sample int) bool, subjectOf []int32, random *rand.Rand) []int {
	var bySubject [][]int
	source := make([]int, len(y))
	for sample, subject := range subjectOf {
		source[sample] = sample
		for int(subject) >= len(bySubject) {
			bySubject = append(bySubject, nil)
		}
		if known(sample) {
			bySubject[subject] = append(bySubject[subject], sample)
		}
	}
	var uniform [][]int
	for _, samples := range bySubject {
		mixed := false
		for i, from := range random.Perm(len(samples)) {
			source[samples[i]] = samples[from]
			mixed = mixed || y[samples[from]] != y[samples[0]]
		}
		if !mixed && len(samples) > 0 {
			uniform = append(uniform, samples)
		}
	}
	for i, from := range random.Perm(len(uniform)) {
		for _, sample := range uniform[i] {
			source[sample] = uniform[from][0]
		}
	}
	return source
}
