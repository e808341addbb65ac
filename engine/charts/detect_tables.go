package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/charts/words"
	"gaborscope/engine/detect"
	"gaborscope/engine/figure"
)

func (d detection) results(labels []detect.Label) View {
	permuted := d.Settings.Permutations > 0
	t := figure.Table{Header: []string{"Label", "Positive class", "Features", "EER", "95% interval", "AUC"}}
	if permuted {
		t.Header = append(t.Header, "p")
	}
	t.Header = append(t.Header, "Converged")
	for _, label := range labels {
		for _, e := range d.sets {
			row := []string{label.Name, positiveClass(label), e.title}
			if found := e.finished(label.Name); found != nil {
				row = append(row, words.Percent(found.EER), words.Range(found.Interval), fmt.Sprintf("%.3f", found.AUC))
				if permuted {
					row = append(row, probability(found.P))
				}
				row = append(row, yesOrNo(found.Converged))
			}
			t.Rows = append(t.Rows, padded(row, len(t.Header)))
		}
	}
	return tableView("Detection results", words.Paragraph(
		"Equal error rate (EER), with its 95% interval from resampling whole people, and area under the ROC curve (AUC). "+
			"Beside the positive class is the number of labelled faces that are in it.",
		words.If(permuted, "p is from "+words.Count(d.Settings.Permutations, "permutation")+" of the labels, and is not corrected for multiple tests."),
		protocol(d.Result)), t)
}

// eerTable has a row for each label and a column for each feature set, so it fits a page where the full results do not.
func (d detection) eerTable() View {
	t := figure.Table{Header: append([]string{"Label"}, words.Each(d.sets, func(e entrant) string { return e.title })...)}
	addRow := func(name string, measure func(entrant) estimate) {
		t.Rows = append(t.Rows, append([]string{name}, words.Each(d.sets, func(e entrant) string {
			rate := measure(e)
			return words.Percent(rate.value) + words.If(len(d.sets) <= mostNotes && !math.IsNaN(rate.interval.Low), " ("+words.Range(rate.interval)+")")
		})...))
	}
	for _, label := range d.labelNames() {
		addRow(label, func(e entrant) estimate { return e.eer(label, 0) })
	}
	addRow("Mean", func(e entrant) estimate { return e.meanEER(0) })
	return tableView("Equal error rates at a glance", words.Paragraph("Equal error rate of each feature set for each label, and the mean over the labels.",
		words.If(len(d.sets) <= mostNotes, "In brackets are 95% intervals from resampling whole people."), protocol(d.Result)), t)
}

func positiveClass(l detect.Label) string {
	var count [3]int
	for _, truth := range l.Truth {
		count[truth+1]++
	}
	yes, _ := words.Classes(l.Positive, l.Negative)
	return fmt.Sprintf("%s (%s of %s)", yes, words.Whole(count[2]), words.Whole(count[0]+count[2]))
}

// probability writes a p value, which is zero until its test has run.
func probability(p float64) string {
	if p == 0 {
		return words.Absent
	}
	return words.Rounded(p)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// padded fills out a row whose numbers are not in yet.
func padded(row []string, cells int) []string {
	return append(row, slices.Repeat([]string{words.Absent}, cells-len(row))...)
}

// pairs lists every pair of a few feature sets, and sets each of many against the standard bank or else the first.
func (d detection) pairs() (pairs [][2]entrant) {
	reference := append(d.named(detect.StandardBank), d.sets[0])[0]
	for i, e := range d.sets {
		if len(d.sets) <= 3 {
			for _, earlier := range d.sets[:i] {
				pairs = append(pairs, [2]entrant{e, earlier})
			}
		} else if e.Name != reference.Name {
			pairs = append(pairs, [2]entrant{e, reference})
		}
	}
	return pairs
}

func (d detection) comparisons(labels []string) View {
	t := figure.Table{Header: []string{"Label", "Features", "Against", "The EER is"}}
	for _, label := range labels {
		for _, pair := range d.pairs() {
			row := []string{label, pair[0].title, pair[1].title}
			if first, second := pair[0].finished(label), pair[1].finished(label); first != nil && second != nil {
				row = append(row, d.Compare(first, second))
			}
			t.Rows = append(t.Rows, padded(row, len(t.Header)))
		}
	}
	return tableView("Feature sets compared on the same people", words.Paragraph(
		"Differences in equal error rate (EER), in percentage points. Each 95% interval comes from resampling whole people, the same ones for both feature sets, "+
			"and is not corrected for multiple comparisons.", protocol(d.Result)), t)
}
