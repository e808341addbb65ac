package studies

import (
	"cmp"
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
	"gaborscope/engine/study/tuning"
)

// Tuning maps the orientations, frequencies and places that carry a label.
var Tuning = &catalogue.Descriptor[tuning.Settings, *tuning.Result]{
	Info: catalogue.Info{
		ID:       "tuning",
		Summary:  "map the orientations, frequencies and places that carry a label",
		Title:    "Tuning",
		Page:     Orient.Page,
		Activity: "Mapping",
		Trains:   true,
	},
	Defaults:  tuning.Defaults,
	Selection: func(s *tuning.Settings) *study.Selection { return &s.Selection },
	Run:       tuning.Run,
	MadeWith:  func(r *tuning.Result) tuning.Settings { return r.Settings },
	Flags:     tuningFlags,
	Figures:   func(r *tuning.Result, _ catalogue.Contents) []charts.Item { return charts.Tuning(r) },
	Methods:   report.TuningMethods,
	Used:      (*tuning.Result).Used,
	Labels:    func(s tuning.Settings) []string { return []string{s.Label} },
	RunName:   func(s tuning.Settings) string { return "map of " + s.Label + words.Controlled(s.Controls) },
	About: func(s tuning.Settings, r *tuning.Result, _ project.Shown) []string {
		return append([]string{r.Label.Name, r.Label.Positive}, s.Controls...)
	},
	Suggest: func(s tuning.Settings, labels catalogue.Labels) tuning.Settings {
		candidates := slices.Concat(labels.TwoClass, labels.ActionUnits, labels.Measures)
		if !labels.Exists(s.Label) && len(candidates) > 0 {
			s.Label = candidates[0]
		}
		s.Controls = allowable(s.Controls, labels)
		return s
	},
	Batch: func(_ *pflag.FlagSet, s *tuning.Settings) catalogue.Batch[*tuning.Result] {
		return catalogue.Batch[*tuning.Result]{
			Outputs: []string{"results.json"},
			Prepare: func() { s.Controls = words.Each(s.Controls, strings.TrimSpace) },
			Save:    datafiles.Folder.SaveTuning,
			Table:   tuningTable,
		}
	},
}

// tuningTable lists the best cells of each layer, and then any comparisons.
func tuningTable(r *tuning.Result) [][]string {
	const listed = 4
	rows := [][]string{{"stripes", "angle", "cycles per face", "wavelength", "r", "corrected", "as a"}}
	if r.FaceWidth == 0 {
		rows[0][2] = "cycles per image"
	}
	for _, l := range r.Layers() {
		cells := slices.DeleteFunc(slices.Clone(l.Cells), func(c tuning.Cell) bool { return c.Empty })
		slices.SortStableFunc(cells, func(a, b tuning.Cell) int { return cmp.Compare(b.Score, a.Score) })
		for _, c := range cells[:min(len(cells), listed)] {
			rows = append(rows, []string{
				words.Stripes(c.Angle), words.Degrees(c.Angle), words.Rounded(c.CyclesPerFace),
				words.Rounded(c.Wavelength), words.Correlation(c.Score), words.Chance(c.P), string(l.Kind),
			})
		}
	}
	if len(r.Comparisons()) > 0 {
		rows = slices.Concat(rows, [][]string{nil}, charts.TuningComparisons(r))
	}
	return rows
}

func parsePairs(text string) (pairs []tuning.Pair, err error) {
	for one := range strings.SplitSeq(text, ",") {
		pair, err := tuning.ParsePair(one)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}

func tuningFlags(f *pflag.FlagSet, s *tuning.Settings) {
	f.StringVar(&s.Label, "label", s.Label, "a `LABEL` that is a number or has two classes")
	f.BoolVar(&s.Delta, "delta", s.Delta, "subtract each person's neutral face")
	f.IntVar(&s.Scales, "frequencies", s.Scales, "`N` frequencies in the map")
	f.IntVar(&s.Orientations, "angles", s.Orientations, "an even number `N` of orientations in the map")
	f.IntVar(&s.Regions, "regions", s.Regions, "`N` regions across the face")
	regressionFlags(f, &s.Settings)
	f.Var(flags.Converted(&s.Compare, parsePairs, flags.Joined), "compare",
		"test one part against another: `PAIRS` such as mouth:eyes or row1:row4, with commas")
	flags.Training(f, &s.Selection)
	flags.Tuning(f, &s.Tuning)
}
