package report

import (
	"fmt"
	"slices"

	"gaborscope/engine/numeric/lgbp"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
)

// OrientMethods describes an orientation study.
func OrientMethods(r *orient.Result) string {
	s := r.Settings
	direction := "the line through the two class centres"
	if s.Mapping == lgbp.LDA {
		direction = "a ridge-regularised linear discriminant"
	}
	heldOut := s.Validation
	if s.Paper {
		heldOut.Split = "drawn"
	}
	faces := words.Paragraph(preparation(r.Cohort, s.Selection), words.If(s.By != "",
		"Each value of "+s.By+" was studied separately."))
	model := words.Paragraph(words.If(s.IMED, fmt.Sprintf("The study was run with and without the image Euclidean "+
		"distance transform "+
		"(IMED, σ = %g px; %s).", s.IMEDSigma, imedPaper.cite())),
		fmt.Sprintf("Faces were filtered with DC-free Gabor wavelets at %s.", words.Bank(s.Bank(angles.All))),
		fmt.Sprintf("Uniform local binary patterns of each magnitude picture were counted in %d × %[1]d "+
			"regions, and each region's histogram was projected on %s (LGBMP; %s).", s.Grid, direction,
			lgbmpPaper.cite()),
		fmt.Sprintf("From these, %s was trained for %s.", classifier(fmt.Sprintf("C = %g", s.C)),
			words.Question(r.Label, r.Positive, r.Negative)),
		fmt.Sprintf("Following %s, the average face's %s, and only sets of orientations of at least average "+
			"strength in it were tried.", orientationPaper.inText(), histogram(s.HOG)),
		fmt.Sprintf("The best set of each size was chosen by cross-validation within the training people, and "+
			"the set of %d is called selected.", s.Size))
	test := words.Paragraph(matching(s.MatchOn),
		"Accuracy was measured on people who had no part in that choice, by "+s.Protocol()+".",
		words.If(r.Method != study.EarlierMethod, "Each fold's threshold lay midway between the two classes' mean "+
			"held-out scores within its training people, and sets were chosen and compared by balanced accuracy, "+
			"the mean of the two classes' rates. "+comparisons(heldOut)),
		words.If(s.Unpruned, "The search was repeated over every set, without pruning."),
		words.If(s.Manual != 0, "A given set ("+s.Manual.String()+") was tested too."), words.Remark(r.Use.Notes()),
		words.If(s.Baselines, "The random baseline is the mean accuracy of every set of the same size."),
		intervalsBy(r.Method, s.Seed), confoundCheck(r.About()))
	return words.Text(faces, model, test)
}

// RecogniseMethods describes a recognition study.
func RecogniseMethods(r *recognise.Result) string {
	s := r.Settings
	components := 0
	for _, m := range r.Matchers {
		components = max(components, len(m.Rate))
	}
	faces := words.Paragraph(preparation(r.Cohort, s.Selection),
		fmt.Sprintf("The gallery (%s) was %s, which left %s.", words.UnitIn(&r.Cohort).Count(len(r.Gallery)),
			r.Enrolled(), words.Count(len(r.Probes), "probe")))
	model := words.Paragraph(words.If(slices.ContainsFunc(s.Sets(), func(set string) bool {
		return set != recognise.Eigenfaces
	}),
		fmt.Sprintf(
			"Following %s, faces were filtered with DC-free Gabor wavelets at %s, and each magnitude picture "+
				"was averaged over blocks of %d × %[3]d pixels and standardised.",
			orientationPaper.inText(), words.Bank(angles.Wavelets(s.Tuning, angles.All)), s.Cell)),
		words.If(s.SelectedName() != "", "The selected bank kept only the orientations "+s.Orientations.String()+"."),
		words.Remark(r.Use.Notes()),
		words.If(slices.Contains(s.Sets(), recognise.Eigenfaces),
			"Eigenfaces ("+eigenfacePaper.cite()+") used the grey levels themselves."),
		fmt.Sprintf("Features were projected on up to %s of the gallery, and each probe was given the identity "+
			"of its nearest gallery face, by %s distance.",
			words.Count(components, "principal component"), words.If(len(s.Measures) > 1,
				"each of ")+words.List(words.Each(s.Measures, recognise.Measure.Title))))
	test := words.Paragraph("Verification scored the claim that a probe shows a person by its distance to that "+
		"person's nearest "+
		"gallery face.", intervalsBy(r.Method, s.Seed), identityCheck(r.About()))
	return words.Text(faces, model, test)
}
