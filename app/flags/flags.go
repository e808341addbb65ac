// Package flags binds each study's settings to command-line flags. The one binding serves both
// ways: to read a command, and to write the command that repeats a run.
package flags

import (
	"github.com/spf13/pflag"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
)

// Import binds the corrections to what is guessed on opening a dataset.
func Import(f *pflag.FlagSet, o *dataset.Options) {
	f.StringVar(&o.Table, "table", o.Table, "read this `FILE` in place of the tables in the folder")
	f.StringVar(&o.Subject, "subject", o.Subject, "the `COLUMN` that names the person, or none if every photo "+
		"shows a different person")
	f.StringVar(&o.Neutral, "neutral", o.Neutral, "which faces are neutral, as `COLUMN=VALUE`")
}

// Where binds the conditions on faces.
func Where(f *pflag.FlagSet, where *[]string) {
	f.StringArrayVar(where, "where", *where, "use only faces with `COLUMN=VALUE`; may be repeated")
}

// Selection binds the choice and the cropping of faces.
func Selection(f *pflag.FlagSet, s *study.Selection) {
	Where(f, &s.Where)
	f.Var(alignment(&s.Align), "align", "`MODE`: auto, none or eyes")
	f.IntVar(&s.Frame.W, "crop-width", s.Frame.W, "width of an aligned face, in `PIXELS`")
	f.IntVar(&s.Frame.H, "crop-height", s.Frame.H, "height of an aligned face, in `PIXELS`")
	f.Float64Var(&s.Frame.EyeDistance, "eye-distance", s.Frame.EyeDistance,
		"`PIXELS` between the eyes of an aligned face")
	f.Float64Var(&s.Frame.EyeRow, "eye-row", s.Frame.EyeRow, "`PIXELS` above the eyes of an aligned face")
}

func validation(f *pflag.FlagSet, v *study.Validation, c *float64) {
	f.Var(folds(&v.Folds), "folds",
		"a number `N` of folds; subject, to leave one person out at a time; or auto: subject up to 200 people, else 10")
	f.StringVar(&v.Split, "split", v.Split, "a `COLUMN` that gives one training and test split, in place of folds")
	f.Float64Var(c, "c", *c, "the classifier's penalty `C`")
}

// Seed binds the seed of every random choice.
func Seed(f *pflag.FlagSet, seed *uint64) {
	f.Uint64Var(seed, "seed", *seed, "the `N` from which random choices are made")
}

// Tuning binds the constants of a bank.
func Tuning(f *pflag.FlagSet, t *gabor.Tuning) {
	f.Float64Var(&t.Shortest, "shortest", t.Shortest, "the bank's shortest wavelength, in `PIXELS`")
	f.Float64Var(&t.Longest, "longest", t.Longest, "the bank's longest wavelength, in `PIXELS`")
	f.Float64Var(&t.Width, "envelope", t.Width, "the width of a filter's envelope, in `WAVELENGTHS`")
}

func histogram(f *pflag.FlagSet, s *hog.Settings) {
	f.IntVar(&s.Bins, "bins", s.Bins, "`N` bins in the histogram of gradients")
	f.BoolVar(&s.Count, "count-votes", s.Count, "give each pixel one vote, whatever its gradient")
}

// Detect binds the settings of detection.
func Detect(f *pflag.FlagSet, s *detect.Settings) {
	f.StringSliceVar(&s.Labels, "labels", s.Labels, "the labels to detect, as a `LIST` with commas")
	f.StringSliceVar(&s.Features, "features", s.Features,
		"a `LIST` from raw, 8x8 (any size), loggabor-8x8, haar-8, learned, energy, downsampled, downsampled-normalised")
	f.BoolVar(&s.Delta, "delta", s.Delta, "subtract each person's neutral face")
	validation(f, &s.Validation, &s.C)
	f.BoolVar(&s.ChooseC, "choose-c", s.ChooseC, "choose C inside each training fold")
	f.IntVar(&s.Permutations, "permutations", s.Permutations, "test against chance with `N` shuffles of the labels")
	f.Var(orientationList(&s.Orientations, &s.Origin), "orientations",
		"keep only these of a bank's eight orientations: a `LIST` such as 0,1,4,7, or a saved set")
	Selection(f, &s.Selection)
	Tuning(f, &s.Tuning)
	f.IntVar(&s.EnergyCell, "energy-cell", s.EnergyCell, "`PIXELS` between the places where energy is pooled")
	f.IntVar(&s.SampleStep, "sample-step", s.SampleStep, "`PIXELS` between down-sampled responses")
	Seed(f, &s.Seed)
}

// Orient binds the settings of the orientation study.
func Orient(f *pflag.FlagSet, s *orient.Settings) {
	f.StringVar(&s.Label, "label", s.Label, "a `LABEL` with two classes")
	f.StringVar(&s.By, "by", s.By, "study each value of this `COLUMN` by itself")
	f.IntVar(&s.Size, "size", s.Size, "select `N` orientations")
	f.BoolVar(&s.IMED, "imed", s.IMED, "also run on faces after the IMED transform")
	f.Float64Var(&s.IMEDSigma, "imed-width", s.IMEDSigma, "the IMED's width in `PIXELS`")
	f.Var(baselines(&s.Baselines), "baselines",
		"`KIND`: all, to compare with the unpruned search and with random sets, or none")
	switchFlag(f, "unpruned", "search the sets that the HOG rules out, even with --baselines none", &s.Unpruned,
		func() bool { return s.Baselines || !s.Unpruned })
	f.Var(orientationSet(&s.Manual, &s.Origin), "orientations",
		"also test this set: a `LIST` such as 0,1,4,7, or a saved set")
	f.BoolVar(&s.Paper, "balanced-split", s.Paper, "the paper's protocol: one split, with balanced training classes")
	f.StringVar((*string)(&s.Mapping), "mapping", string(s.Mapping), "`KIND`: centre or lda")
	f.IntVar(&s.Grid, "grid", s.Grid, "`N` regions each way")
	validation(f, &s.Validation, &s.C)
	Selection(f, &s.Selection)
	histogram(f, &s.HOG)
	Tuning(f, &s.Tuning)
	Seed(f, &s.Seed)
}

// Recognise binds the settings of recognition.
func Recognise(f *pflag.FlagSet, s *recognise.Settings) {
	f.Var(gallerySize(f, s), "train", "put each person's first `N` photos in the gallery (default a random half)")
	switchFlag(f, "random", "draw the gallery at random, even with --train", &s.Random,
		func() bool { return s.Random == (s.Train == 0) })
	f.StringVar(&s.Split, "split", s.Split, "a `COLUMN` that gives the gallery")
	f.StringSliceVar(&s.Features, "features", s.Features, "a `LIST` from 5x8 and raw")
	f.Var(measures(&s.Measures), "measures", "a `LIST` from l1, l2, cosine and mahalanobis")
	f.Var(orientationSet(&s.Orientations, &s.Origin), "orientations",
		"also run with this set: a `LIST` such as 0,1,4,7, or a saved set")
	f.IntVar(&s.Components, "components", s.Components, "at most `N` principal components")
	f.IntVar(&s.Cell, "block", s.Cell, "average the magnitudes over blocks this many `PIXELS` wide")
	Selection(f, &s.Selection)
	Tuning(f, &s.Tuning)
	Seed(f, &s.Seed)
}

// Average binds the settings of average faces.
func Average(f *pflag.FlagSet, s *average.Settings) {
	f.StringVar(&s.By, "by", s.By, "average each value of this `COLUMN` by itself")
	f.BoolVar(&s.Colour, "colour", s.Colour, "also average the photos in colour")
	Selection(f, &s.Selection)
	histogram(f, &s.HOG)
}
