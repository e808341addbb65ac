package report

import (
	"fmt"
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/predict"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/study/tuning"
)

// regression says how a label was fitted and held out. rank is 0 unless the features were reduced.
func regression(s regress.Settings, v study.Validation, rank int) string {
	return words.Paragraph(
		fmt.Sprintf("Features were scaled to a mean squared distance of 1 from their mean, and fitted by ridge "+
			"regression with a penalty fixed in advance (λ = %g), tested by %s.", s.Penalty, v),
		words.If(rank > 0, fmt.Sprintf("They were first projected, without labels, on at most %d random "+
			"combinations of the faces.", rank)),
		words.If(len(s.Controls) > 0, fmt.Sprintf("Within each fold, the linear effects of %s in the training faces "+
			"were removed from both label and features.", words.List(s.Controls))),
		"Held-out predictions, less the fold's training mean, were pooled and correlated with the label (Pearson's r).")
}

func shuffling(s regress.Settings) string {
	shuffled := "labels"
	if len(s.Controls) > 0 {
		shuffled = "labels' residuals"
	}
	return fmt.Sprintf("%s of the %s, between and within people, on the same folds (seed %d)",
		words.Count(s.Permutations, "permutation"), shuffled, s.Seed)
}

func doubled(v study.Validation) string {
	return words.If(v.Design() == eval.CrossValidated, ", with the variance doubled for cross-validation")
}

// PredictMethods describes a run that predicts numbers.
func PredictMethods(r *predict.Result) string {
	s := r.Settings
	rank := 0
	for _, p := range r.Predictors {
		rank = max(rank, p.Rank)
	}
	names := words.Each(r.Labels, func(l predict.Label) string { return l.Name })
	rated := slices.ContainsFunc(r.Labels, func(l predict.Label) bool { return l.Ceiling > 0 })
	return words.Paragraph(preparation(r.Used(), s.Selection), featureSets(s.Sets()),
		"We predicted "+words.List(names)+".", regression(s.Settings, r.Validation(), rank),
		fmt.Sprintf("The 95%% intervals are percentiles of %s of whole people, widened to hold Fisher's interval "+
			"counted in people%s.", words.Count(eval.Resamples, "bootstrap resample"), doubled(s.Validation)),
		words.If(s.Permutations > 0, "One-sided p-values come from "+shuffling(s.Settings)+"."),
		words.If(rated, "The ceiling on r is the square root of the intraclass correlation of the mean rating."))
}

// TuningMethods describes a tuning study.
func TuningMethods(r *tuning.Result) string {
	s := r.Settings
	across, down := r.Grid()
	return words.Paragraph(preparation(r.Used(), s.Selection),
		fmt.Sprintf("We predicted %s from each filter by itself of a Gabor bank of %s, through that filter's "+
			"weighting S of the Fourier domain (%s).", r.Label.Name, words.Bank(s.Bank()), marginPaper.cite()),
		"An orientation of 0° is vertical stripes, and cycles per face are counted across the width of the crop.",
		words.If(!r.Label.IsNumber(), "The two classes were coded as 1 and −1."),
		fmt.Sprintf("We did the same for each of %d by %d overlapping regions, after filtering the faces so that "+
			"every band had the same variance.", across, down),
		regression(s.Settings, r.Validation(), r.Rank),
		"Each score was tested against the highest over all bands and regions in "+shuffling(s.Settings)+
			", which controls the family-wise error rate.",
		"Profiles are mean scores. Their intervals, and the two-sided test of horizontal against vertical, use "+
			"Student's t and the jackknife over people"+doubled(s.Validation)+".")
}
