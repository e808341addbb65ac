package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/engine/draw/export"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
)

func between(i eval.Interval) string { return words.Percent(i.Low) + " to " + words.Percent(i.High) }

func trimmed(names []string) {
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
}

func defineDetect(c *call, f *pflag.FlagSet) func(context.Context) error {
	s := detect.Defaults()
	c.defineData(f, "scores.csv", "results.json")
	flags.Detect(f, &s)
	c.defineTraining(f)
	paper := f.Bool("paper", false, "run the margin paper's study: raw pixels, every bank size and down-sampling")
	saveModels := f.Bool("save-models", false, "write each detector to models/LABEL-FEATURES.model")
	c.defineLook(f, export.PNG)
	return func(ctx context.Context) error {
		trimmed(s.Labels)
		if *paper && f.Changed("features") {
			s.Features = append(detect.PaperFeatures(), s.Features...)
		} else if *paper {
			s.Features = detect.PaperFeatures()
		}
		if err := s.Check(); err != nil {
			return usageError{err}
		}
		faces, err := c.loadForTraining(ctx, &s.Selection, s.Labels...)
		if err != nil {
			return err
		}
		r, err := detect.Run(ctx, faces, s, c.part(0.2, 0.9), nil)
		if err != nil {
			return err
		}
		c.meter.say(r.Notes...)
		if err := c.folder.SaveDetection(r); err != nil {
			return err
		}
		if *saveModels {
			if err := c.folder.SaveModels(r); err != nil {
				return err
			}
		}
		if err := c.print(detectionRows(r)); err != nil {
			return err
		}
		bench := &charts.Bench{Bank: shownBank(r), W: faces.W, H: faces.H, Faces: faces.Len(), Credit: c.data.Credit}
		return c.finish(ctx, catalogue.Contents{Detect: r, Bench: bench})
	}
}

// shownBank is the bank that the figures of filters show: the standard one if the run used it, or else its first.
func shownBank(r *detect.Result) gabor.Bank {
	for _, set := range r.Sets() {
		if set.IsBank() && r.Find(r.Labels[0].Name, detect.StandardBank) == nil {
			return set.Bank
		}
	}
	return r.Set(detect.StandardBank).Bank
}

func detectionRows(r *detect.Result) [][]string {
	rows := [][]string{{"label", "positive", "features", "EER", "95% interval"}}
	for _, label := range r.Labels {
		for _, set := range r.Sets() {
			d := r.Find(label.Name, set.Name)
			rows = append(rows, []string{label.Name, label.Positive, set.Name, words.Percent(d.EER), between(d.Interval)})
		}
	}
	return rows
}

func defineApply(c *call, f *pflag.FlagSet) func(context.Context) error {
	var where []string
	c.defineData(f, "scores.csv")
	flags.Where(f, &where)
	return func(ctx context.Context) error {
		model, err := detect.OpenModel(c.operands[0])
		if err != nil {
			return err
		}
		if err := c.open(ctx, nil); err != nil {
			return err
		}
		applied, err := model.Apply(ctx, c.data, where, c.meter.progress)
		if err != nil {
			return err
		}
		for _, o := range applied.Cohort.LeftOut {
			c.meter.say("No score for " + o.File + " (" + o.Reason + ").")
		}
		if err := c.folder.SaveTable("scores.csv", datafiles.Applied(applied)); err != nil {
			return err
		}
		c.meter.say(fmt.Sprintf("Scored %d faces for %s. A decision of 1 means %q.", len(applied.Scores), model.Label, model.Positive))
		return c.finish(ctx, catalogue.Contents{})
	}
}

func defineOrient(c *call, f *pflag.FlagSet) func(context.Context) error {
	s := orient.Defaults()
	c.defineData(f, "results.json")
	flags.Orient(f, &s)
	c.defineTraining(f)
	c.defineLook(f, export.PNG)
	return func(ctx context.Context) error {
		if err := s.Check(); err != nil {
			return usageError{err}
		}
		faces, err := c.loadForTraining(ctx, &s.Selection, s.Label)
		if err != nil {
			return err
		}
		r, err := orient.Run(ctx, faces, s, c.part(0.2, 0.9), nil)
		if err != nil {
			return err
		}
		c.meter.say(r.Notes...)
		if err := c.folder.SaveOrientations(r); err != nil {
			return err
		}
		rows := [][]string{{"group", "selected", "accuracy", "95% interval", "all eight", "larger class"}}
		for _, g := range r.Groups {
			selected, all := g.Main().Accuracy[s.Size-1], g.Main().Accuracy[orient.Orientations-1]
			rows = append(rows, []string{g.Name, r.Selected(g).String(), words.Percent(selected.Rate), between(selected.Interval), words.Percent(all.Rate), words.Percent(g.Test.LargerShare())})
		}
		if err := c.print(rows); err != nil {
			return err
		}
		return c.finish(ctx, catalogue.Contents{Orient: r})
	}
}

func defineRecognise(c *call, f *pflag.FlagSet) func(context.Context) error {
	s := recognise.Defaults()
	c.defineData(f, "matches.csv", "results.json")
	flags.Recognise(f, &s)
	c.defineLook(f, export.PNG)
	return func(ctx context.Context) error {
		for i, name := range s.Features {
			s.Features[i] = strings.ToLower(strings.TrimSpace(name))
		}
		if err := s.Check(); err != nil {
			return usageError{err}
		}
		faces, err := c.loadForTraining(ctx, &s.Selection)
		if err != nil {
			return err
		}
		r, err := recognise.Run(ctx, faces, s, c.part(0.2, 0.9), nil)
		if err != nil {
			return err
		}
		c.meter.say(r.Notes...)
		if err := c.folder.SaveRecognition(r); err != nil {
			return err
		}
		rows := [][]string{{"features", "measure", "components", "recognised", "95% interval", "EER"}}
		for _, m := range r.Matchers {
			rows = append(rows, []string{m.Features, string(m.Measure), fmt.Sprint(len(m.Rate)), words.Percent(m.FinalRate()), between(m.Interval), words.Percent(m.EER)})
		}
		if err := c.print(rows); err != nil {
			return err
		}
		return c.finish(ctx, catalogue.Contents{Recognise: r, Crops: faces.Crops})
	}
}

func defineAverage(c *call, f *pflag.FlagSet) func(context.Context) error {
	s := average.Defaults()
	c.defineData(f)
	flags.Average(f, &s)
	c.defineLook(f, export.PNG)
	return func(ctx context.Context) error {
		if err := cmp.Or(s.HOG.Check(), s.Check()); err != nil {
			return usageError{err}
		}
		faces, err := c.load(ctx, &s.Selection)
		if err != nil {
			return err
		}
		r, err := average.Run(ctx, faces, s, c.part(0.2, 0.9))
		if err != nil {
			return err
		}
		return c.finish(ctx, catalogue.Contents{Averages: r})
	}
}
