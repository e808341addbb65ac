package studies

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/report"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/privacy"
)

// Averages makes average faces.
var Averages = &catalogue.Descriptor[average.Settings, *average.Result]{
	Info: catalogue.Info{
		ID:       "average",
		Summary:  "make average faces and their histograms of gradients",
		Title:    "Averages",
		Page:     "Averages",
		Activity: "Averaging",
		Sketches: true,
	},
	Defaults:  average.Defaults,
	Selection: func(s *average.Settings) *study.Selection { return &s.Selection },
	Run:       average.Run,
	MadeWith:  averagedWith,
	Flags:     averageFlags,
	Figures:   averageFigures,
	Methods:   report.AverageMethods,
	Suggest:   suggestAverages,
	Batch:     averageBatch,
	About: func(s average.Settings, _ *average.Result, shown project.Shown) []string {
		about := []string{s.By, shown.Difference[0], shown.Difference[1]}
		if s.Division != (average.Division{}) {
			about = append(about, fmt.Sprint(s.Ranges, " ranges, ", s.Extremes, " extremes"))
		}
		return about
	},
}

// suggestAverages also turns the sharp averages on, once: a project that has a size has had its say.
func suggestAverages(s average.Settings, labels catalogue.Labels) average.Settings {
	if s.Size == 0 {
		s.Size = average.UsualSize
		s.Colour = true
	}
	if !labels.Exists(s.By) {
		s.By = labels.View
		s.Division = average.Division{}
	}
	return s
}

// averagedWith leaves out the settings that had no effect, which in a command would ask for colour.
func averagedWith(r *average.Result) average.Settings {
	s := r.Settings
	if !s.Colour || s.Size == average.UsualSize {
		s.Size = 0
	}
	s.CloseUp = s.CloseUp && s.Colour
	return s
}

func averageFigures(r *average.Result, c catalogue.Contents) []charts.Item {
	items := charts.Averages(r, Orient.Shown(c.State, c.Runs))
	if len(r.Groups) < 2 {
		return items
	}
	pair := Compared(r, c.State.Shown.Difference)
	comparisons := []charts.Item{charts.Difference(r, pair[0], pair[1])}
	if average.CheckMorph(r.Find(pair[0]).Sharp, r.Find(pair[1]).Sharp) == nil {
		comparisons = slices.Insert(comparisons, 0, charts.Strip(r, pair))
	}
	polar := slices.IndexFunc(items, func(item charts.Item) bool { return item.ID == charts.PolarID })
	return slices.Insert(items, polar, comparisons...)
}

// Compared returns the wanted groups if both exist, and otherwise the first two, or the ends of a number's ranges.
func Compared(r *average.Result, wanted [2]string) [2]string {
	if r.Find(wanted[0]) != nil && r.Find(wanted[1]) != nil {
		return wanted
	}
	if r.Settings.Ranges > 0 {
		return [2]string{r.Groups[0].Name, r.Groups[len(r.Groups)-1].Name}
	}
	return [2]string{r.Groups[0].Name, r.Groups[1].Name}
}

func averageFlags(f *pflag.FlagSet, s *average.Settings) {
	f.StringVar(&s.By, "by", s.By, "average each value of this `COLUMN` by itself")
	f.IntVar(&s.Ranges, "ranges", s.Ranges, "cut a --by column of numbers into `N` groups of about equal size")
	f.IntVar(&s.Extremes, "extremes", s.Extremes,
		"average only the `N` lowest and the N highest of a --by column of numbers")
	f.BoolVar(&s.Colour, "colour", s.Colour,
		"also make sharp averages in colour, and write each as averages/GROUP.png with its .tem")
	f.IntVar(&s.Size, "size", s.Size, fmt.Sprintf(
		"their longer side in `PIXELS`, up to the photos' own (default %d)", average.UsualSize))
	f.BoolVar(&s.CloseUp, "close-up", s.CloseUp, "show only the face in them, and not the whole head")
	flags.Selection(f, &s.Selection)
	flags.Histogram(f, &s.HOG)
}

func averageBatch(_ *pflag.FlagSet, s *average.Settings) catalogue.Batch[*average.Result] {
	return catalogue.Batch[*average.Result]{
		Prepare:  func() { s.Colour = s.Colour || s.Size != 0 || s.CloseUp },
		Pictures: saveAverages,
	}
}

func saveAverages(ctx context.Context, folder datafiles.Folder, r *average.Result,
	gate privacy.Gate) ([]string, error) {
	if !r.Settings.Colour {
		return nil, nil
	}
	return folder.SaveAverages(ctx, "averages", r, gate, parallel.Silent)
}
