package orient

import (
	"cmp"
	"slices"

	"gaborscope/engine/eval"
)

// ranked returns the sets, best first. Ties go to the greater strength.
func (c *chooser) ranked(pruned bool) []Set {
	sets := slices.DeleteFunc(everySet(), func(s Set) bool { return pruned && !c.inOmega(s) })
	slices.SortStableFunc(sets, func(a, b Set) int {
		if order := cmp.Compare(c.right[b], c.right[a]); order != 0 {
			return order
		}
		return cmp.Compare(b.Strength(c.strengths), a.Strength(c.strengths))
	})
	return sets
}

// best returns the winner of each size. Omega always has one: the strongest orientations.
func (c *chooser) best(pruned bool) (best [Orientations]Set) {
	for _, set := range slices.Backward(c.ranked(pruned)) {
		best[set.Len()-1] = set
	}
	return best
}

// ranking is the order behind the set shown to the user. Until its own folds are in, the
// inner folds give a first impression.
func (s *search) ranking() []Ranked {
	evidence := *s.shown
	if evidence.tried[All] == 0 {
		evidence.right, evidence.tried = s.outers[0].right, s.outers[0].tried
	}
	var ranking []Ranked
	for _, set := range evidence.ranked(!s.parent.Settings.Unpruned) {
		if tried := evidence.tried[set]; tried > 0 && tried == evidence.tried[All] {
			ranking = append(ranking, Ranked{set, float64(evidence.right[set]) / float64(tried), evidence.inOmega(set)})
		}
	}
	return ranking
}

// trials returns each tested face's outcome with the set that its fold uses, and the mean of the classes' rates.
func (s *search) trials(setOf func(fold int) Set) (trials []eval.Trial, rate, balanced float64) {
	var right, tested [2]float64
	for i, fold := range s.folds.Of {
		if fold < s.outer() {
			isRight, class := s.right[setOf(fold)][i], max(s.y[i], 0)
			trials = append(trials, eval.Trial{Positive: isRight, Subject: s.subjectOf[i]})
			if tested[class]++; isRight {
				right[class]++
			}
		}
	}
	return trials, (right[0] + right[1]) / float64(len(trials)), (right[0]/tested[0] + right[1]/tested[1]) / 2
}

func (s *search) accuracy(setOf func(fold int) Set) Accuracy {
	trials, rate, balanced := s.trials(setOf)
	return Accuracy{rate, s.parent.Cohort.Bootstrap(s.parent.Settings.Seed).Share(trials), balanced}
}

// nested returns, for each size, the accuracy of letting every fold use its own winner.
func (s *search) nested(pruned bool) (accuracy [Orientations]Accuracy) {
	var winners [][Orientations]Set
	for _, c := range s.outers {
		winners = append(winners, c.best(pruned))
	}
	for k := range accuracy {
		accuracy[k] = s.accuracy(func(fold int) Set { return winners[fold][k] })
	}
	return accuracy
}

func (s *search) outcome() *Outcome {
	settings := s.parent.Settings
	o := &Outcome{
		Finished: true, Converged: s.converged, Strengths: s.shown.strengths,
		Ranking: s.ranking(), Best: s.shown.best(true), Accuracy: s.nested(true),
	}
	if settings.Unpruned {
		unpruned := s.nested(false)
		o.Unpruned = unpruned[:]
	}
	if settings.Manual != 0 {
		manual := s.accuracy(func(int) Set { return settings.Manual })
		o.Manual = &manual
	}
	if settings.Baselines {
		var sets [Orientations]float64
		o.Random = make([]float64, Orientations)
		for _, set := range everySet() {
			_, rate, _ := s.trials(func(int) Set { return set })
			k := set.Len() - 1
			sets[k]++
			o.Random[k] += (rate - o.Random[k]) / sets[k]
		}
	}
	return o
}
