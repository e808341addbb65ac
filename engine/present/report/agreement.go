package report

import (
	"fmt"

	"gaborscope/engine/numeric/agree"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/agreement"
)

// Coefficient writes a kappa or a correlation with its interval.
func Coefficient(e agree.Estimate) string {
	if !e.Known() {
		return words.Absent
	}
	return fmt.Sprintf("%.2f (95%% interval %.2f to %.2f)", e.Value, e.Interval.Low, e.Interval.High)
}

// KappaName says whose kappa a label has.
func KappaName(l agreement.Label) string {
	if l.IsCohens {
		return "Cohen's kappa"
	}
	return "Fleiss's kappa"
}

// AgreementMethods says how far the coders of a label agreed, for a methods section.
func AgreementMethods(l agreement.Label) string {
	items := words.Count(l.N, "face")
	if l.People < l.N {
		items += " of " + words.Count(l.People, "person")
	}
	opening := fmt.Sprintf("%s judged %s on %s.", words.Count(len(l.Coders), "coder"), l.Name, items)
	clustering := words.If(l.People < l.N, "The intervals allow for there being several faces of a person.")
	if l.ICC != nil && l.ICC.Single.Known() {
		return words.Paragraph(opening, intraclassMethods(*l.ICC), clustering)
	}
	who := "Pairs of coders"
	if l.IsCohens {
		who = "They"
	}
	kappa := KappaName(l) + " was " + Coefficient(l.Kappa)
	if !l.Kappa.Known() {
		kappa = "kappa is not defined, since only one value was ever given"
	}
	agreed := words.Estimate(l.Agreement.Value, l.Agreement.Interval)
	return words.Paragraph(opening, fmt.Sprintf("%s agreed on %s, and %s.", who, agreed, kappa), clustering)
}

func intraclassMethods(icc agree.ICC) string {
	model := "one-way random effects, since not every coder rated every face"
	form := 1
	if icc.IsTwoWay {
		model = "two-way random effects, absolute agreement"
		form = 2
	}
	return fmt.Sprintf("The intraclass correlation (%s; Shrout and Fleiss, 1979) was ICC(%d,1) = %s for one coder, "+
		"and ICC(%d,k) = %s for their mean.", model, form, Coefficient(icc.Single), form, Coefficient(icc.Mean))
}
