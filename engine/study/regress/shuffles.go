package regress

import (
	"math/rand/v2"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/study"
)

// shuffles returns y, and then so many shuffles of it, as rows.
func (t *Test) shuffles(y []float64, s Settings) matrix.Matrix {
	rows := matrix.New(1+s.Permutations, len(y))
	for i, value := range y {
		rows.Row(0)[i] = float32(value)
	}
	shuffle := t.shuffleClasses
	if t.IsNumber() || t.design.Controls() > 0 {
		shuffle = newLevels(rows.Row(0), t.subjectOf).shuffle
	}
	for n := range s.Permutations {
		shuffle(rows.Row(1+n), rows.Row(0), rand.New(rand.NewPCG(s.Seed, uint64(n))))
	}
	return rows
}

func (t *Test) shuffleClasses(dst, y []float32, random *rand.Rand) {
	known := func(int) bool { return true }
	for i, source := range study.Shuffle(y, known, t.subjectOf, random) {
		dst[i] = y[source]
	}
}

// levels parts numbers into each person's mean and their photos' departures from it. A rating varies at both
// levels, so shuffling only within people would leave most of what a face says of it.
type levels struct {
	members [][]int
	means   []float32
}

func newLevels(y []float32, subjectOf []int32) levels {
	var l levels
	places := map[int32]int{}
	for i, subject := range subjectOf {
		place, seen := places[subject]
		if !seen {
			place = len(l.members)
			places[subject] = place
			l.members = append(l.members, nil)
			l.means = append(l.means, 0)
		}
		l.members[place] = append(l.members[place], i)
		l.means[place] += (y[i] - l.means[place]) / float32(len(l.members[place]))
	}
	return l
}

// shuffle exchanges the means among the people, and the departures among each person's photos.
func (l levels) shuffle(dst, y []float32, random *rand.Rand) {
	for person, other := range random.Perm(len(l.members)) {
		own := l.members[person]
		for photo, source := range random.Perm(len(own)) {
			dst[own[photo]] = y[own[source]] - l.means[person] + l.means[other]
		}
	}
}
