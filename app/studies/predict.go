package studies

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/report"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/predict"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/sys/lists"
)

// Predict estimates ratings, ages and other numbers.
var Predict = &catalogue.Descriptor[predict.Settings, *predict.Result]{
	Info: catalogue.Info{
		ID:       "predict",
		Summary:  "predict ratings, ages and other numbers",
		Title:    "Predict",
		Page:     Detect.Page,
		Activity: "Predicting",
		Trains:   true,
	},
	Defaults: predict.Defaults,
	Selection: func(s *predict.Settings) *study.Selection {
		s.Meshes = features.NeedMeshes(s.Features...)
		return &s.Selection
	},
	Run:      predict.Run,
	MadeWith: func(r *predict.Result) predict.Settings { return r.Settings },
	Flags:    predictFlags,
	Figures:  func(r *predict.Result, _ catalogue.Contents) []charts.Item { return charts.Predict(r) },
	Methods:  report.PredictMethods,
	Used:     (*predict.Result).Used,
	Labels:   func(s predict.Settings) []string { return s.Labels },
	RunName: func(s predict.Settings) string {
		return "predicting " + catalogue.Brief(s.Labels, "labels") + words.Controlled(s.Controls)
	},
	About: func(s predict.Settings, _ *predict.Result, _ project.Shown) []string {
		return slices.Concat(s.Labels, s.Controls)
	},
	Suggest: func(s predict.Settings, labels catalogue.Labels) predict.Settings {
		s.Labels = lists.Keep(s.Labels, labels.Exists)
		s.Controls = allowable(s.Controls, labels)
		s.By = lists.Keep(s.By, labels.Exists)
		if len(s.Labels) == 0 {
			s.Labels = labels.Measures[:min(len(labels.Measures), 1)]
		}
		return s
	},
	Batch: func(_ *pflag.FlagSet, s *predict.Settings) catalogue.Batch[*predict.Result] {
		return catalogue.Batch[*predict.Result]{
			Outputs: []string{"scores.csv", "results.json"},
			Prepare: func() {
				s.Labels = words.Each(s.Labels, strings.TrimSpace)
				s.Controls = words.Each(s.Controls, strings.TrimSpace)
			},
			Save:  datafiles.Folder.SavePrediction,
			Table: predictTable,
		}
	},
}

func predictTable(r *predict.Result) [][]string {
	rows := [][]string{{"label", "features", "r", "95% interval", "against chance", "mean error", "by guessing"}}
	for _, label := range r.Labels {
		for _, set := range r.Settings.Sets() {
			p := r.Find(label.Name, set.Name)
			rows = append(rows, []string{
				p.Label, p.Features, words.Correlation(p.R), words.CorrelationRange(p.Interval),
				words.If(p.P > 0, words.Chance(p.P)),
				words.ThreeFigures(r.Miss(label, p.Errors, nil).Mean),
				words.ThreeFigures(r.Miss(label, label.Guessing, nil).Mean),
			})
		}
	}
	return rows
}

func predictFlags(f *pflag.FlagSet, s *predict.Settings) {
	f.StringSliceVar(&s.Labels, "labels", s.Labels, "the numeric `LABELS` to predict, with commas")
	f.StringSliceVar(&s.Features, "features", s.Features, "a `LIST` as for detect, but without learned")
	f.BoolVar(&s.Delta, "delta", s.Delta, "subtract each person's neutral face")
	f.BoolVar(&s.SquareRoot, "square-root", s.SquareRoot, "fit the square root of a skewed number, such as age")
	regressionFlags(f, &s.Settings)
	errorsByFlag(f, &s.By)
	flags.Training(f, &s.Selection)
	flags.Tuning(f, &s.Tuning)
	f.IntVar(&s.EnergyCell, "energy-cell", s.EnergyCell, "`PIXELS` between the places where energy is pooled")
	f.IntVar(&s.SampleStep, "sample-step", s.SampleStep, "`PIXELS` between down-sampled responses")
}

func regressionFlags(f *pflag.FlagSet, s *regress.Settings) {
	flags.Controls(f, &s.Controls)
	flags.Folds(f, &s.Validation)
	f.Float64Var(&s.Penalty, "penalty", s.Penalty, "the ridge penalty `LAMBDA`")
	f.IntVar(&s.Permutations, "permutations", s.Permutations, "test against chance with `N` shuffles of the labels")
	flags.Seed(f, &s.Seed)
}
