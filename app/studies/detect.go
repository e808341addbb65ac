package studies

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/report"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/lists"
)

const detectID study.ID = "detect"

// Detect trains and tests detectors of labels.
var Detect = &catalogue.Descriptor[detect.Settings, *detect.Result]{
	Info: catalogue.Info{
		ID:       detectID,
		Summary:  "train and test detectors of labels",
		Title:    "Detect",
		Page:     "Detect",
		Activity: "Training",
		Trains:   true,
	},
	Defaults:  detect.Defaults,
	Selection: detectSelection,
	Run:       detect.Run,
	MadeWith:  func(r *detect.Result) detect.Settings { return r.Settings },
	Flags:     detectFlags,
	Figures:   detectFigures,
	Methods:   report.DetectMethods,
	Used:      func(r *detect.Result) study.Cohort { return r.Used() },
	Labels:    func(s detect.Settings) []string { return s.Labels },
	RunName:   detectRunName,
	About: func(_ detect.Settings, r *detect.Result, _ project.Shown) (classes []string) {
		for _, label := range r.Labels {
			classes = append(classes, label.Name, label.Positive)
		}
		return classes
	},
	Suggest: suggestLabels,
	Batch:   detectBatch,
}

func detectSelection(s *detect.Settings) *study.Selection {
	s.Meshes = features.NeedMeshes(s.Features...)
	return &s.Selection
}

func detectRunName(s detect.Settings) string {
	name := catalogue.Brief(s.Labels, "labels") + " by " + catalogue.Brief(s.Features, "feature sets")
	name += words.If(len(s.Orientations) > 0, " at "+angles.SetOf(s.Orientations...).String())
	return name + words.Matched(s.MatchOn)
}

// namedRun is known in a legend by its number, unless the user has named it.
func namedRun(run project.Run, r *detect.Result) charts.NamedRun {
	named := charts.NamedRun{Name: run.Name, Short: run.Name, Result: r}
	if strings.HasPrefix(run.Name, project.NumberedName(run.Number, detectRunName(r.Settings))) {
		named.Short = fmt.Sprint("Run ", run.Number)
	}
	return named
}

// AddPaperFeatures puts the feature sets of the margin paper's study ahead of the others.
func AddPaperFeatures(s *detect.Settings) {
	s.Features = lists.AppendNew(features.Paper(), s.Features...)
}

// allowable keeps the names of labels and of circumstances.
func allowable(names []string, labels catalogue.Labels) []string {
	return lists.Keep(names, func(name string) bool { return labels.Exists(name) || study.IsCircumstance(name) })
}

func suggestLabels(s detect.Settings, labels catalogue.Labels) detect.Settings {
	const mostUnits = 4 // few enough for their charts to be read
	s.Labels = lists.Keep(s.Labels, labels.Exists)
	s.By = lists.Keep(s.By, labels.Exists)
	s.MatchOn = allowable(s.MatchOn, labels)
	units := labels.ActionUnits
	switch {
	case len(s.Labels) > 0:
	case len(units) > 0:
		s.Delta = labels.HasNeutrals // as in the margin paper
		step := (len(units) + mostUnits - 1) / mostUnits
		for i := 0; i < len(units); i += step {
			s.Labels = append(s.Labels, units[i])
		}
	case len(labels.TwoClass) > 0:
		s.Labels = labels.TwoClass[:min(len(labels.TwoClass), 2)]
	default:
		s.Labels = labels.Others[:min(len(labels.Others), 1)]
	}
	return s
}

// detectFigures include the curves of any runs laid over this one.
func detectFigures(r *detect.Result, c catalogue.Contents) []charts.Item {
	var overlaid []charts.NamedRun
	for _, run := range c.Runs.Of(detectID) {
		other := run.Result.(*detect.Result)
		if other == r || slices.Contains(c.State.Shown.Overlaid, run.Number) {
			overlaid = append(overlaid, namedRun(run, other))
		}
	}
	if len(overlaid) < 2 || r.Partial {
		return charts.Detect(r)
	}
	return slices.Insert(charts.Detect(r), 2, charts.Overlay(overlaid))
}

func detectBatch(f *pflag.FlagSet, s *detect.Settings) catalogue.Batch[*detect.Result] {
	paper := f.Bool("paper", false, "run the margin paper's study: raw pixels, every bank size and down-sampling")
	saveModels := f.Bool("save-models", false, "write each detector to models/LABEL-FEATURES.model")
	return catalogue.Batch[*detect.Result]{
		Outputs: []string{"scores.csv", "suspects.csv", "results.json"},
		Prepare: func() {
			s.Labels = lists.Map(s.Labels, strings.TrimSpace)
			s.ScoresOnly = !*saveModels
			if !*paper {
				return
			}
			if !f.Changed("features") {
				s.Features = nil
			}
			AddPaperFeatures(s)
		},
		Save: func(folder datafiles.Folder, r *detect.Result) error {
			err := folder.SaveDetection(r)
			if err != nil || !*saveModels {
				return err
			}
			return folder.SaveModels(r)
		},
		Table: detectTable,
		Bank:  shownBank,
	}
}

// shownBank is the bank that the figures of filters show: the standard one if the run used it, or else its first.
func shownBank(r *detect.Result) gabor.Bank {
	usedStandard := r.Find(r.Labels[0].Name, features.StandardBank) != nil
	for _, set := range r.Sets() {
		if set.IsBank() && !usedStandard {
			return set.Bank
		}
	}
	return r.Set(features.StandardBank).Bank
}

func detectTable(r *detect.Result) [][]string {
	rows := [][]string{{"label", "positive", "features", "EER", "95% interval"}}
	for _, label := range r.Labels {
		for _, set := range r.Sets() {
			d := r.Find(label.Name, set.Name)
			row := []string{label.Name, label.Positive, set.Name, words.Percent(d.EER), between(d.Interval)}
			rows = append(rows, row)
		}
	}
	return rows
}

func between(i eval.Interval) string { return words.Percent(i.Low) + " to " + words.Percent(i.High) }

func detectFlags(f *pflag.FlagSet, s *detect.Settings) {
	f.StringSliceVar(&s.Labels, "labels", s.Labels, "the labels to detect, as a `LIST` with commas")
	f.StringSliceVar(&s.Features, "features", s.Features, "a `LIST` from "+features.Listed())
	f.BoolVar(&s.Delta, "delta", s.Delta, "subtract each person's neutral face")
	flags.Validation(f, &s.Validation, &s.C)
	f.BoolVar(&s.ChooseC, "choose-c", s.ChooseC, "choose C inside each training fold")
	f.IntVar(&s.Permutations, "permutations", s.Permutations, "test against chance with `N` shuffles of the labels")
	f.Var(flags.OrientationList(&s.Orientations, &s.Origin), "orientations",
		"keep only these of a bank's eight orientations: a `LIST` such as 0,1,4,7, or a saved set")
	flags.Matching(f, &s.MatchOn)
	flags.Training(f, &s.Selection)
	flags.Tuning(f, &s.Tuning)
	f.IntVar(&s.EnergyCell, "energy-cell", s.EnergyCell, "`PIXELS` between the places where energy is pooled")
	f.IntVar(&s.SampleStep, "sample-step", s.SampleStep, "`PIXELS` between down-sampled responses")
	flags.Seed(f, &s.Seed)
	errorsByFlag(f, &s.By)
}

func errorsByFlag(f *pflag.FlagSet, columns *[]string) {
	f.StringSliceVar(columns, "by", *columns, "break the errors down by a `COLUMN`, or several with commas")
}
