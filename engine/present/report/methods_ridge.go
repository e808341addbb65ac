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
func regression(s regress.Settings, v study.Validation, rank, knots int) string {
	return words.Paragraph(
		fmt.Sprintf("Features were scaled to a mean squared distance of 1 from their mean, and fitted by ridge "+
			"regression with a penalty fixed in advance (λ = %g), tested by %s.", s.Penalty, v),
		words.If(rank > 0, fmt.Sprintf("They were first projected, without labels, on at most %d random "+
			"combinations of the faces.", rank)),
		words.If(len(s.Controls) > 0, fmt.Sprintf("Within each fold, the effects of %s in the training faces "+
			"were removed from both label and features.", words.List(words.Each(s.Controls, words.Allowance)))),
		words.If(len(s.Controls) > 0, controlShape(knots)),
		"Held-out predictions, less the fold's training mean, were pooled and correlated with the label (Pearson's r).")
}

func controlShape(knots int) string {
	if knots <= 2 {
		return "Those effects were taken as linear."
	}
	return fmt.Sprintf("A number entered as a natural cubic spline with up to %d knots, "+
		"spread evenly from its 5th to its 95th percentile.", knots)
}

// correlationTests says where the intervals and p-values of a prediction come from.
func correlationTests(r *predict.Result) string {
	s := r.Settings
	if r.Method < study.ThirdMethod {
		return words.Paragraph(fmt.Sprintf("The 95%% intervals are percentiles of %s of whole people, widened to hold "+
			"Fisher's interval counted in people%s.", words.Count(eval.Resamples, "bootstrap resample"),
			doubled(s.Validation)),
			words.If(s.Permutations > 0, "One-sided p-values come from "+shuffling(s.Settings)+"."))
	}
	return words.Paragraph("Predictions were kept within the range of the fold's training values, and their mean "+
		"absolute error is given beside that of predicting the training mean.",
		"The 95% intervals of r use Student's t on Fisher's z, with the larger of the jackknife's variance over "+
			"people and 1/(faces − 3)"+doubled(s.Validation)+".",
		words.If(s.Permutations > 0, "Each p is the larger of that test's, two-sided, and a one-sided one from "+
			shuffling(s.Settings)+"."))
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
	knots := 0
	for _, l := range r.Labels {
		knots = max(knots, l.Knots)
	}
	names := words.Each(r.Labels, func(l predict.Label) string { return l.Name })
	rated := slices.ContainsFunc(r.Labels, func(l predict.Label) bool { return l.Ceiling > 0 })
	faces := preparation(r.Used(), s.Selection)
	model := words.Paragraph(featureSets(s.Sets(), r.Method),
		"We predicted "+words.List(names)+".", regression(s.Settings, r.Validation(), rank, knots),
		words.If(s.SquareRoot, "The model, and the guess that it is set against, were fitted to the label's "+
			"square root, and were squared before r and the errors were computed."))
	test := words.Paragraph(correlationTests(r),
		words.If(rated, "The ceiling on r is the square root of the reliability of the mean rating."),
		confoundCheck(r.About()))
	return words.Text(faces, model, test)
}

// tuningBands says what a map's cells were.
func tuningBands(r *tuning.Result) string {
	s := r.Settings
	if r.Texture == nil {
		return fmt.Sprintf("We predicted %s from each filter by itself of a Gabor bank of %s, through that filter's "+
			"weighting S of the Fourier domain (%s).", r.Label.Name, words.Bank(s.Bank()), marginPaper.cite())
	}
	return fmt.Sprintf("Each face's periodic component (%s) was split into %d frequencies, between wavelengths of "+
		"%g and %g pixels, by %d orientations, with raised-cosine bands that fall to zero at their neighbours' "+
		"centres. "+
		"Bands with under three times the power of 8-bit rounding were left out as empty. We predicted %s from each "+
		"band by itself, both as a pattern (its Fourier coefficients) and as a texture (the square root of its local "+
		"mean amplitude).", periodicPaper.cite(), s.Scales, s.Tuning.Shortest, s.Tuning.Longest, s.Orientations,
		r.Label.Name)
}

// TuningMethods describes a tuning study.
func TuningMethods(r *tuning.Result) string {
	s := r.Settings
	across, down := r.Grid()
	faces := preparation(r.Used(), s.Selection)
	model := words.Paragraph(tuningBands(r),
		"An orientation of 0° is vertical stripes.", words.CyclesCounted(r.FaceWidth),
		words.If(!r.Label.IsNumber(), "The two classes were coded as 1 and −1."),
		fmt.Sprintf("We did the same for each of %d by %d overlapping regions, with every band given the same "+
			"variance.", across, down),
		regression(s.Settings, r.Validation(), r.Rank, r.Label.Knots))
	test := words.Paragraph("Each score was tested against the highest over all bands and regions "+
		"in "+shuffling(s.Settings)+
		", which controls the family-wise error rate.",
		"Profiles are mean scores. Their intervals, and two-sided tests of one part against another, use "+
			"Student's t and the jackknife over people"+doubled(s.Validation)+".",
		words.If(len(s.Compare) > 0, "The comparisons that we chose were corrected for their number ("+
			holmPaper.cite()+")."),
		confoundCheck(r.About()))
	return words.Text(faces, model, test)
}
