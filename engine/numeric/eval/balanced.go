package eval

// Answer is whether one face was classed rightly.
type Answer struct {
	Right    bool
	Positive bool // its true class
	Subject  int32
}

// Answers are one system's, on held-out faces of both classes.
type Answers []Answer

// Trials returns a trial for each answer, Positive where it was right.
func (answers Answers) Trials() []Trial {
	trials := make([]Trial, len(answers))
	for i, a := range answers {
		trials[i] = Trial{Positive: a.Right, Subject: a.Subject}
	}
	return trials
}

// Rates returns the share that is right, and the balanced accuracy: the mean of the two
// classes' shares, which is one half by chance whatever their sizes.
func (answers Answers) Rates() (plain, balanced float64) {
	var positives, negatives tally
	for _, a := range answers {
		class := &negatives
		if a.Positive {
			class = &positives
		}
		class.add(Trial{Positive: a.Right}, 1)
	}
	plain = (positives.positives + negatives.positives) / float64(len(answers))
	return plain, (positives.share() + negatives.share()) / 2
}

func (t tally) share() float64 { return t.positives / (t.positives + t.negatives) }

// class returns the trials of one class.
func (answers Answers) class(positive bool) (trials []Trial) {
	for _, a := range answers {
		if a.Positive == positive {
			trials = append(trials, Trial{Positive: a.Right, Subject: a.Subject})
		}
	}
	return trials
}

// fewInClass is the number of people below which resampling a class cannot show its photos to be independent.
const fewInClass = 5

func (answers Answers) size() size {
	trials := make([]Trial, len(answers))
	for i, a := range answers {
		trials[i] = Trial{Positive: a.Positive, Subject: a.Subject}
	}
	ranking := Rank(trials)
	s := ranking.size()
	positive, negative := ranking.People()
	if min(positive, negative) < fewInClass {
		s.faces = s.people
	}
	return s
}

// Balanced returns the interval of the balanced accuracy.
func (b Bootstrap) Balanced(answers Answers) Interval {
	positives := b.tallies(answers.class(true))
	negatives := b.tallies(answers.class(false))
	rates := make([]float64, 0, Resamples)
	b.each(b.tested(answers.Trials()), Resamples, func(weights []float32) {
		ofPositives := positives.weighted(weights).share()
		ofNegatives := negatives.weighted(weights).share()
		rates = append(rates, (ofPositives+ofNegatives)/2)
	})
	_, rate := answers.Rates()
	worth := b.Design.worth(answers.size(), rate, rates)
	return Percentiles(rates).Holding(b.Design.least(rate, worth))
}

// CompareBalanced compares two systems' balanced accuracies on the same faces.
func CompareBalanced(first, second Answers, design Design) Difference {
	parts := map[int32]float64{}
	add := func(answers Answers, sign float64) float64 {
		for _, trials := range [][]Trial{answers.class(true), answers.class(false)} {
			for _, t := range trials {
				if t.Positive {
					parts[t.Subject] += sign / float64(2*len(trials))
				}
			}
		}
		_, rate := answers.Rates()
		return rate
	}
	gap := add(first, 1) - add(second, -1)
	return paired(gap, parts, first.size().people, design)
}
