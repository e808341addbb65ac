package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/sys/lists"
)

// A finding is one line. It quotes what was measured, with its interval, and says if that is the best of several.

// mostFindings keeps one study from filling the summary.
const mostFindings = 3

func (a averages) finding() string {
	if a.Settings.By == "" || len(a.Groups) > groupsOnPage {
		return ""
	}
	groups := a.Groups
	if a.HasSharp() {
		groups = asSharp(groups)
	}
	made := fmt.Sprintf("Average faces were made for %s.", words.List(words.Each(groups, a.counted)))
	if len(a.Confounds) == 0 {
		return made
	}
	return made + " The groups differ in " + words.Tie(a.Confounds[0]) + " too."
}

// Warning says what else the groups differ in; it is empty if nothing.
func (a averages) Warning() string { return words.Paragraph(words.Confounds(&a.Record)...) }

// caveats are the short warnings of those labels that go with something else, for a caption.
func caveats(all []study.Confound, labels []string) string {
	return words.Paragraph(words.Each(labels, func(label string) string { return words.Caveat(all, label) })...)
}

func (d detection) finding() string {
	var sentences []string
	for _, label := range d.Labels[:min(len(d.Labels), mostFindings)] {
		sets := lists.Keep(d.sets, func(e runSet) bool { return e.finished(label.Name) != nil })
		if len(sets) == 0 {
			continue
		}
		best := slices.MinFunc(sets, func(a, b runSet) int {
			return cmp.Compare(a.finished(label.Name).EER, b.finished(label.Name).EER)
		})
		found := best.finished(label.Name)
		sentence := fmt.Sprintf("Detecting “%s” gave an equal error rate of %s%s%s.", sought(d.Result, label.Name),
			words.Estimate(found.EER, found.Interval), bestOf(best.title, len(sets), "feature set"),
			words.If(!found.BeatsChance(), ", which may be chance"))
		sentences = append(sentences,
			words.Paragraph(sentence, words.Alone(d.Remarks, label.Name), words.Caveat(d.Confounds, label.Name)))
	}
	return strings.Join(sentences, "\n")
}

func bestOf(best string, tries int, thing string) string {
	return words.If(tries > 1, " with "+best+", the best of "+words.Count(tries, thing))
}

func (s selection) finding() string {
	var rates []string
	for _, g := range s.Groups[:min(len(s.Groups), mostFindings)] {
		outcome := s.outcome(g)
		if !finished(outcome) {
			return ""
		}
		accuracy := s.leading(outcome.Accuracy[s.Settings.Size-1])
		rates = append(rates, words.Estimate(accuracy.Rate, accuracy.Interval)+
			words.If(s.Settings.By != "", " for "+s.name(g)))
	}
	if len(rates) == 0 {
		return ""
	}
	found := fmt.Sprintf("%s on %s with %s of eight was %s%s.", s.measure(), s.question(),
		words.Count(s.Settings.Size, "orientation"), words.List(rates),
		words.If(len(s.Groups) > mostFindings, ", among "+words.Count(len(s.Groups), "group")))
	return words.Paragraph(found, words.Caveat(s.Confounds, s.Label))
}

func (s recognition) finding() string {
	if s.Partial || len(s.Matchers) == 0 {
		return ""
	}
	best := slices.MaxFunc(s.Matchers, func(a, b recognise.Matcher) int {
		return cmp.Compare(a.FinalRate(), b.FinalRate())
	})
	found := fmt.Sprintf("%s of new %s were matched to the right person%s.",
		words.Estimate(best.FinalRate(), best.Interval), words.UnitIn(&s.Cohort).Plural(),
		bestOf(recognise.Title(best.Features)+" and "+best.Measure.Title()+" distance", len(s.Matchers), "method"))
	return words.Paragraph(found, words.Caveat(s.Confounds, study.Identity))
}
