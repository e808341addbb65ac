package report

import (
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/crops"
)

// preparation says who was studied and what was done to their photos.
func preparation(c study.Cohort, s study.Selection) string {
	lost := len(c.Lost())
	gaps := len(lists.Where(c.LeftOut, func(o study.Omission) bool { return o.Kind == crops.Gap }))
	profiles := len(c.LeftOut) - lost - gaps
	leftOut := words.If(lost > 0, ", after leaving out "+words.UnitIn(&c).Count(lost)+" that could not be used")
	return words.Paragraph(
		fmt.Sprintf("From the dataset %s we took %s%s.", c.Dataset, words.Faces(c, s), leftOut),
		words.If(profiles > 0, "We did not use "+words.Count(profiles, "photo")+" taken in profile."),
		words.If(c.HasFrames(), "Frames were taken from clips at even intervals, following one face through each, "+
			"and all the frames of a clip counted as one person."),
		words.If(gaps > 0, "We did not use "+words.Count(gaps, "frame")+" in which that face was lost."),
		words.If(c.RatersLeftOut > 0,
			"The answers of "+words.Count(c.RatersLeftOut, "rater")+" were left out before the ratings were combined."),
		words.Paragraph(words.Each(c.Disputes, words.Dispute)...),
		words.If(c.Recipe.Finder != "" && !c.AsIs,
			"Landmarks that the dataset did not give were placed by MediaPipe's face mesh ("+meshPaper.cite()+")."),
		fmt.Sprintf("Faces were made grey, %s %d × %d pixels, and brought to zero mean and unit variance.",
			shaping(c, s.Frame), c.W, c.H),
		words.If(s.Delta, "The same person's neutral face was then subtracted from each (delta features)."))
}

// shaping says how the faces were aligned, as a phrase that their size completes.
func shaping(c study.Cohort, frame face.Frame) string {
	eyes := fmt.Sprintf("%g pixels apart, on row %g", frame.EyeDistance, frame.EyeRow)
	switch c.Recipe.Mode(c.AsIs) {
	case crops.None:
		return "used without further alignment, at"
	case crops.ByFace, crops.ByLevelFace:
		return "aligned by a fit of their stable landmarks (eyes about " + eyes + ") and cropped to"
	case crops.ByShape:
		return "warped to one shape (eyes " + eyes + ") and cropped to"
	default:
		return "aligned by the eyes (" + eyes + ") and cropped to"
	}
}

func intervalsBy(m study.Method, seed uint64) string {
	widened := ", widened to hold a score interval counted in people (" + wilsonPaper.cite() + ")"
	return fmt.Sprintf("The 95%% intervals of rates are percentiles of %s of whole people (seed %d)%s.",
		words.Count(eval.Resamples, "bootstrap resample"), seed, words.If(m != study.EarlierMethod, widened))
}

func classifier(penalty string) string {
	return fmt.Sprintf("a linear support vector machine (SVM; hinge loss, %s, "+
		"with the bias as a constant feature as in %s)", penalty, solverPaper.cite())
}

func histogram(s hog.Settings) string {
	return fmt.Sprintf("histogram of oriented gradients (HOG; %s) was counted from Sobel gradients after a 3 × "+
		"3 mean filter (%s)", hogPaper.cite(), words.Histogram(s))
}

// AverageMethods describes how the average faces were made.
func AverageMethods(r *average.Result) string {
	grouped := words.If(r.Settings.By != "", " in "+words.Count(len(r.Groups), "group")+" "+words.Grouping(r))
	return words.Paragraph(preparation(r.Cohort, r.Settings.Selection),
		fmt.Sprintf("They were averaged pixel by pixel%s.", grouped),
		fmt.Sprintf("Following %s, each average face's %s.", orientationPaper.inText(), histogram(r.Settings.HOG)),
		words.If(r.Settings.Colour, "Colour averages are means of the originals, with no change of brightness. "+
			words.Warping(r.Scheme)),
		words.If(len(r.Groups) > 1, confoundCheck(r.About())))
}

// DetectMethods describes a detection run.
func DetectMethods(r *detect.Result) string {
	s := r.Settings
	sets := r.Sets()
	penalty := fmt.Sprintf("C = %g", s.C)
	if s.ChooseC {
		penalty = "C chosen by cross-validation within each training fold"
	}
	permuted := "Each EER was tested against chance by repeating the whole validation on " +
		words.Count(s.Permutations, "permutation") +
		" of the labels: between people where a label is constant within a person, and within people otherwise."
	reduced := "The responses of a linear bank were never formed: " +
		"it was reduced to one weighting S of the Fourier domain, which gives the same classifier (" +
		marginPaper.cite() + ")."
	faces := preparation(r.Used(), s.Selection)
	model := words.Paragraph(featureSets(sets, r.Method), words.Remark(r.Use.Notes()),
		words.If(slices.ContainsFunc(sets, features.Set.IsBank), reduced),
		fmt.Sprintf("Features were scaled to a mean squared %s, and %s was trained for %s.",
			scaling(r.Method), classifier(penalty), questions(r.Labels)),
		"The class named first is the positive one; for a label with none named, it is yes.")
	test := words.Paragraph(matching(s.MatchOn), holdingOut(r),
		fmt.Sprintf("The held-out scores were pooled into detection error trade-off curves (%s), "+
			"from which the equal error rate (EER) and the area under the ROC curve were read.", detPaper.cite()),
		intervalsBy(r.Method, s.Seed), words.If(len(sets) > 1, separations(r)),
		words.If(s.Permutations > 0, permuted), confoundCheck(r.About()))
	return words.Text(faces, model, test)
}

func scaling(m study.Method) string {
	if m == study.EarlierMethod {
		return "length of 1"
	}
	return "distance of 1 from their mean"
}

// holdingOut says how faces were held out and scored.
func holdingOut(r *detect.Result) string {
	v := r.Validation()
	current := r.Method != study.EarlierMethod
	how := v.String()
	if v.Split != "" {
		how += ", with " + words.Faces(r.HeldOut(), study.Selection{}) + " on the test side"
	} else if current && v.Folds != study.EachSubject {
		how += ", dealt so as to balance the classes"
	}
	const centred = "Features were centred on the training faces of each fold, and faces were scored without the bias."
	return words.Paragraph("It was tested by "+how+".", words.If(current, centred))
}

// separations says how feature sets were set against each other.
func separations(r *detect.Result) string {
	if r.Method < study.ThirdMethod {
		return comparisons(r.Settings.Validation)
	}
	inflated := words.If(r.Settings.Design() == eval.CrossValidated,
		", with its variance multiplied by 1 + 3 × their mean EER for cross-validation")
	return fmt.Sprintf("Feature sets were compared in how well they separate the classes: the difference in "+
		"Fisher's z of the correlation of score and class was tested by Student's t and the jackknife over people%s, "+
		"and corrected for the number of comparisons (%s).", inflated, holmPaper.cite())
}

// comparisons says how two systems were set against each other.
func comparisons(v study.Validation) string {
	doubled := words.If(v.Design() == eval.CrossValidated, ", with its variance doubled for cross-validation")
	return fmt.Sprintf("Differences were tested by McNemar's test with people as clusters (%s)%s, "+
		"and corrected for their number (%s).",
		clusterPaper.cite(), doubled, holmPaper.cite())
}

func questions(labels []detect.Label) string {
	return words.If(len(labels) > 1, "each of ") + words.List(words.Each(labels, func(l detect.Label) string {
		return words.Question(l.Name, l.Positive, l.Negative)
	}))
}

// featureSets gives each set a sentence, but for banks that differ only in size, which share one.
func featureSets(sets []features.Set, m study.Method) string {
	sentences := []string{"They were described in " + words.Count(len(sets), "way") + "."}
	for len(sets) > 0 {
		set, alike := sets[0], 1
		for alike < len(sets) && differInSize(set, sets[alike]) {
			alike++
		}
		names := words.List(words.Each(sets[:alike], features.Set.Title))
		text := featureSet(set)
		if len(set.Parts()) > 1 && m > study.ThirdMethod {
			text += ". Each of these was scaled by itself, as follows, and their inner products were added"
		}
		if alike > 1 {
			text = "the responses of Gabor banks of that many scales × orientations, " + words.Tuning(set.Bank)
		}
		sentences = append(sentences, names+": "+text+".")
		sets = sets[alike:]
	}
	return words.Paragraph(sentences...)
}

func differInSize(a, b features.Set) bool {
	plainGabor := func(s features.Set) bool {
		return s.IsBank() && s.Bank.Family == gabor.Gabor && s.Bank.Only == nil
	}
	return plainGabor(a) && plainGabor(b)
}

func featureSet(s features.Set) string {
	if parts := s.Parts(); len(parts) > 1 {
		return "several sets side by side, with equal weight. The first was " +
			strings.Join(words.Each(parts, featureSet), ". The next was ")
	}
	return s.Sentence("a bank of " + s.Bank.Family.Title() + " filters at " + words.Bank(s.Bank))
}
