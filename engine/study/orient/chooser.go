package orient

import (
	"cmp"
	"math"
	"slices"

	"gaborscope/engine/study/angles"
)

// chooser gathers the evidence for one choice of orientations: an outer fold's, or the one shown to the user.
type chooser struct {
	y         []int8
	strengths []float64
	scores    [1 << angles.Orientations][]float32 // each face's held-out score with each set; NaN where it has none
	tried     [1 << angles.Orientations]int       // the number of folds in those scores
}

func everySet() []angles.Set {
	sets := make([]angles.Set, angles.All)
	for i := range sets {
		sets[i] = angles.Set(i + 1)
	}
	return sets
}

func (c *chooser) inOmega(s angles.Set) bool {
	return s == angles.All || s.Strength(c.strengths) >= 1.0/angles.Orientations-1e-12
}

// take keeps the scores of one fold's faces.
func (c *chooser) take(s angles.Set, scores []float32, foldOf []int, fold int) {
	if c.scores[s] == nil {
		c.scores[s] = slices.Repeat([]float32{float32(math.NaN())}, len(c.y))
	}
	c.tried[s]++
	for i, home := range foldOf {
		if home == fold {
			c.scores[s][i] = scores[i]
		}
	}
}

// classMean is the mean of value over the scored faces of one class: NaN if there are none.
func (c *chooser) classMean(s angles.Set, class int8, value func(score float32) float64) float64 {
	var sum, count float64
	for i, score := range c.scores[s] {
		if c.y[i] == class && !math.IsNaN(float64(score)) {
			sum += value(score)
			count++
		}
	}
	return sum / count
}

// threshold lies midway between the classes' mean held-out scores, so it favours neither.
// Until both classes have some, it is the score of the training mean.
func (c *chooser) threshold(s angles.Set) float32 {
	itself := func(score float32) float64 { return float64(score) }
	middle := (c.classMean(s, 1, itself) + c.classMean(s, -1, itself)) / 2
	if math.IsNaN(middle) {
		return 0
	}
	return float32(middle)
}

// accuracy is a set's balanced accuracy at its threshold; one half until both classes have scores.
func (c *chooser) accuracy(s angles.Set) float64 {
	threshold := c.threshold(s)
	accepted := func(score float32) float64 {
		if score >= threshold {
			return 1
		}
		return 0
	}
	rate := (c.classMean(s, 1, accepted) + 1 - c.classMean(s, -1, accepted)) / 2
	if math.IsNaN(rate) {
		return 0.5
	}
	return math.Round(rate*1e12) / 1e12 // so that rounding breaks no tie
}

// ranked returns the sets, best first. Ties go to the greater strength.
func (c *chooser) ranked(pruned bool) []Ranked {
	var ranking []Ranked
	var strength [1 << angles.Orientations]float64
	for _, s := range everySet() {
		if !pruned || c.inOmega(s) {
			ranking = append(ranking, Ranked{s, c.accuracy(s), c.inOmega(s)})
			strength[s] = s.Strength(c.strengths)
		}
	}
	slices.SortStableFunc(ranking, func(a, b Ranked) int {
		return cmp.Or(cmp.Compare(b.Accuracy, a.Accuracy), cmp.Compare(strength[b.Set], strength[a.Set]))
	})
	return ranking
}

// best returns the winner of each size. Omega always has one: the strongest orientations.
func (c *chooser) best(pruned bool) (best [angles.Orientations]angles.Set) {
	for _, r := range slices.Backward(c.ranked(pruned)) {
		best[r.Set.Len()-1] = r.Set
	}
	return best
}
