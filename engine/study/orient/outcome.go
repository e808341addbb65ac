package orient

import (
	"context"
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/parallel"
)

// ranking is the order behind the set shown to the user. Until its own folds are in, the
// inner folds give a first impression.
func (s *search) ranking() []Ranked {
	evidence := *s.shown
	if evidence.tried[angles.All] == 0 {
		evidence.scores = s.outers[0].scores
		evidence.tried = s.outers[0].tried
	}
	return slices.DeleteFunc(evidence.ranked(!s.parent.Settings.Unpruned), func(r Ranked) bool {
		return evidence.tried[r.Set] == 0 || evidence.tried[r.Set] != evidence.tried[angles.All]
	})
}

// answers classes each tested face with the set that setOf gives it, at the threshold from its fold's training people.
func (s *search) answers(setOf func(face int) angles.Set) eval.Answers {
	type machine struct {
		fold int
		set  angles.Set
	}
	thresholds := map[machine]float32{}
	var answers eval.Answers
	for place, i := range s.tested {
		m := machine{s.folds.Of[i], setOf(i)}
		threshold, known := thresholds[m]
		if !known {
			threshold = s.outers[m.fold].threshold(m.set)
			thresholds[m] = threshold
		}
		positive := s.y[i] > 0
		accepted := s.tests.scores[m.set][i] >= threshold
		answers = append(answers, eval.Answer{
			Right: accepted == positive, Positive: positive, Subject: s.testers.SubjectOf[place],
		})
	}
	return answers
}

func (s *search) accuracy(answers eval.Answers) Accuracy {
	bootstrap := s.testers.Bootstrap(s.parent.Settings.Seed)
	bootstrap.Design = s.design()
	rate, balanced := answers.Rates()
	return Accuracy{
		Rate: rate, Interval: bootstrap.Share(answers.Trials()),
		Balanced: balanced, BalancedInterval: bootstrap.Balanced(answers),
	}
}

// nested returns, for each size, the answers when every fold uses its own winner.
func (s *search) nested(pruned bool) (answers [angles.Orientations]eval.Answers) {
	var winners [][angles.Orientations]angles.Set
	for _, c := range s.outers[:s.outer()] {
		winners = append(winners, c.best(pruned))
	}
	for k := range answers {
		answers[k] = s.answers(func(face int) angles.Set { return winners[s.folds.Of[face]][k] })
	}
	return answers
}

// outcome measures the finished search, and leaves its comparisons in s.
func (s *search) outcome(ctx context.Context) (*Outcome, error) {
	settings := s.parent.Settings
	o := &Outcome{
		Finished: true, Converged: s.converged, Strengths: s.shown.strengths,
		Ranking: s.ranking(), Best: s.shown.best(true),
	}
	selected := s.nested(true)
	err := parallel.For(ctx, len(selected), func(k int) error {
		o.Accuracy[k] = s.accuracy(selected[k])
		return nil
	})
	if err != nil {
		return nil, err
	}
	compare := func(size int, rival Rival, answers eval.Answers) {
		s.comparisons = append(s.comparisons, s.compare(size, selected[size-1], rival, answers))
	}
	compare(settings.Size, AllEight, selected[angles.Orientations-1])
	if settings.Unpruned {
		for k, answers := range s.nested(false) {
			o.Unpruned = append(o.Unpruned, s.accuracy(answers))
			if k+1 < angles.Orientations {
				compare(k+1, UnprunedSearch, answers)
			}
		}
	}
	if settings.Manual != 0 {
		answers := s.answers(s.manual)
		o.Manual = new(s.accuracy(answers))
		compare(settings.Size, ManualSet, answers)
	}
	if settings.Baselines {
		o.Random, o.RandomBalanced = s.meansBySize()
	}
	return o, nil
}

// manual is the set with which a face is tested in place of the given one.
func (s *search) manual(face int) angles.Set {
	if s.parent.Use == nil {
		return s.parent.Settings.Manual
	}
	return s.parent.Use.Sets[s.samples[face]]
}

func (s *search) meansBySize() (plain, balanced []float64) {
	plain = make([]float64, angles.Orientations)
	balanced = make([]float64, angles.Orientations)
	var sets [angles.Orientations]float64
	for _, set := range everySet() {
		rate, balancedRate := s.answers(func(int) angles.Set { return set }).Rates()
		k := set.Len() - 1
		sets[k]++
		plain[k] += (rate - plain[k]) / sets[k]
		balanced[k] += (balancedRate - balanced[k]) / sets[k]
	}
	return plain, balanced
}
