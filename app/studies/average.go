package studies

import (
	"context"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/report"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/parallel"
)

// Averages makes average faces.
var Averages = &catalogue.Descriptor[average.Settings, *average.Result]{
	Info: catalogue.Info{
		ID:       "average",
		Summary:  "make average faces and their histograms of gradients",
		Title:    "Averages",
		Page:     "Averages",
		Activity: "Averaging",
	},
	Defaults:  average.Defaults,
	Selection: func(s *average.Settings) *study.Selection { return &s.Selection },
	Run:       runAverages,
	MadeWith:  func(r *average.Result) average.Settings { return r.Settings },
	Flags:     averageFlags,
	Figures:   averageFigures,
	Methods:   report.AverageMethods,
	Suggest: func(s average.Settings, labels catalogue.Labels) average.Settings {
		if !labels.Exists(s.By) {
			s.By = labels.View
		}
		return s
	},
	About: func(s average.Settings, _ *average.Result, shown project.Shown) []string {
		return []string{s.By, shown.Difference[0], shown.Difference[1]}
	},
}

func runAverages(ctx context.Context, faces *study.Faces, s average.Settings, progress parallel.Progress,
	_ func(*average.Result)) (*average.Result, error) {
	return average.Run(ctx, faces, s, progress)
}

func averageFigures(r *average.Result, c catalogue.Contents) []charts.Item {
	items := charts.Averages(r, Orient.Shown(c.State, c.Runs))
	if len(r.Groups) < 2 {
		return items
	}
	pair := Compared(r, c.State.Shown.Difference)
	return append(items, charts.Difference(r, pair[0], pair[1]))
}

// Compared returns the wanted groups if both exist, and otherwise the first two.
func Compared(r *average.Result, wanted [2]string) [2]string {
	if r.Find(wanted[0]) != nil && r.Find(wanted[1]) != nil {
		return wanted
	}
	return [2]string{r.Groups[0].Name, r.Groups[1].Name}
}

func averageFlags(f *pflag.FlagSet, s *average.Settings) {
	f.StringVar(&s.By, "by", s.By, "average each value of this `COLUMN` by itself")
	f.BoolVar(&s.Colour, "colour", s.Colour, "also average the photos in colour")
	flags.Selection(f, &s.Selection)
	flags.Histogram(f, &s.HOG)
}
