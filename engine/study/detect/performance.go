package detect

import (
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/sys/store"
)

// Performance is how well a detector did on one dataset. It says nothing about any one face.
type Performance struct {
	Dataset string `json:"dataset"`
	Credit  string `json:"credit,omitempty"`
	Tested  Tally  `json:"tested"`

	EER Estimate `json:"eer"`
	AUC float64  `json:"auc"`

	// These are at the detector's own threshold, which on other photos need not be that of the EER.
	Accuracy Estimate `json:"accuracy"`
	Balanced Estimate `json:"balanced_accuracy"`
	FAR      float64  `json:"false_accept_rate"`
	FRR      float64  `json:"false_reject_rate"`

	Curve Outline `json:"curve"`
}

// Estimate is a rate with its interval.
type Estimate struct {
	Rate float64 `json:"rate"`
	eval.Interval
}

// Outline is a thinned DET curve, with the interval of each FRR.
type Outline struct {
	FAR   store.Floats `json:"far"`
	FRR   store.Floats `json:"frr"`
	Low   store.Floats `json:"low"`
	High  store.Floats `json:"high"`
	Equal int          `json:"equal"` // the place of the EER
}

func (o Outline) whole() bool {
	n := len(o.FAR)
	return len(o.FRR) == n && len(o.Low) == n && len(o.High) == n && o.Equal >= 0 && o.Equal < n
}

// measure needs trials of both classes.
func measure(trials []eval.Trial, threshold float64, b eval.Bootstrap) (p Performance) {
	people := map[int32]bool{}
	var answers eval.Answers
	for _, t := range trials {
		accepted := float64(t.Score) >= threshold
		answers = append(answers, eval.Answer{Right: accepted == t.Positive, Positive: t.Positive, Subject: t.Subject})
		people[t.Subject] = true
		p.Tested.count(t.Positive)
		switch {
		case accepted && !t.Positive:
			p.FAR++
		case !accepted && t.Positive:
			p.FRR++
		}
	}
	p.Tested.People = len(people)
	p.FAR /= float64(p.Tested.Negatives)
	p.FRR /= float64(p.Tested.Positives)
	p.Accuracy.Rate, p.Balanced.Rate = answers.Rates()
	p.Accuracy.Interval = b.Share(answers.Trials())
	p.Balanced.Interval = b.Balanced(answers)

	ranking := eval.Rank(trials)
	curve := ranking.Curve()
	p.EER.Rate, _ = curve.EER()
	p.EER.Interval = b.EER(ranking)
	p.AUC = curve.AUC()
	p.Curve = outline(ranking, p.EER.Rate, b)
	return p
}

func outline(ranking eval.Ranking, eer float64, b eval.Bootstrap) (o Outline) {
	const points = 160
	curve := ranking.Curve().Thinned(points)
	o.Equal = curve.Crossing()
	curve = slices.Insert(curve, o.Equal, eval.Point{FAR: eer, FRR: eer})
	for i, interval := range b.Band(ranking, curve) {
		o.FAR = append(o.FAR, float32(curve[i].FAR))
		o.FRR = append(o.FRR, float32(curve[i].FRR))
		o.Low = append(o.Low, float32(interval.Low))
		o.High = append(o.High, float32(interval.High))
	}
	return o
}
