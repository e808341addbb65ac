package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
	"gaborscope/engine/data/demo"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/health"
)

func defineDemo(c *call, f *pflag.FlagSet) work {
	o := demo.Defaults()
	f.StringVar(&c.out, "out", "gaborscope-demo", "write into this `DIR`")
	f.IntVar(&o.People, "people", o.People, "draw `N` people")
	flags.Seed(f, &o.Seed)
	return func(ctx context.Context) error {
		if err := demo.Write(ctx, c.out, o, c.meter.progress); err != nil {
			return err
		}
		c.meter.say("The synthetic faces are in " + c.out)
		return nil
	}
}

func defineInspect(c *call, f *pflag.FlagSet) work {
	s := detect.Defaults().Selection
	c.defineData(f, "faces.csv")
	flags.Selection(f, &s)
	c.defineLook(f)
	return func(ctx context.Context) error {
		if err := c.open(ctx, &s.Align); err != nil {
			return err
		}
		rows, err := c.data.Where(s.Where)
		if err != nil {
			return err
		}
		set, err := crops.Load(ctx, c.data, nil, crops.Settings{Frame: s.Frame, Align: s.Align}, c.part(0, 0.9))
		if err != nil {
			return err
		}
		findings, err := health.Check(ctx, c.data, set)
		if err != nil {
			return err
		}
		if err := c.folder.SaveTable("faces.csv", datafiles.Faces(c.data, rows, set, findings)); err != nil {
			return err
		}
		if err := c.print(c.overview(set, findings)); err != nil {
			return err
		}
		contents := c.contents()
		contents.Overview = true
		return c.finish(ctx, contents)
	}
}

const acceptingEyes = "Studies leave out faces with doubtful eyes. To use them, accept their eyes in the window " +
	"and give the project here; or check them in the faces.csv that inspect writes, " +
	"empty their eyes_from cells and give that file."

func (c *call) overview(set *crops.Set, findings []crops.Finding) [][]string {
	subjects := "none known, so each photo counts as a different person; " +
		"if anyone appears twice, results will be too good"
	if c.data.SubjectFrom != "" {
		subjects = fmt.Sprintf("%d, from %s", c.data.People(), c.data.SubjectFrom)
	}
	rows := [][]string{{"photos", fmt.Sprint(len(c.data.Faces))}, {"subjects", subjects}, {"alignment", set.How}}
	counts := map[crops.Kind]int{}
	for _, finding := range findings {
		kind := finding.Problem.Kind()
		counts[kind]++
		if kind == crops.Unreadable {
			c.meter.say("Cannot read " + c.data.Faces[finding.Face].File + " (" + finding.Problem.Detail() + ").")
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, []string{string(kind), fmt.Sprint(counts[kind])})
	}
	if counts[crops.DoubtfulEyes] > 0 {
		c.meter.say(acceptingEyes)
	}
	return rows
}

// defineBank binds the faces and the one bank that the commands on filter responses work with. It returns their loader.
func (c *call) defineBank(
	f *pflag.FlagSet, usual, usage string,
) func(context.Context) (*study.Faces, detect.FeatureSet, error) {
	s := detect.Defaults()
	s.EveryPhoto = true
	c.defineData(f)
	name := f.String("features", usual, usage)
	flags.Selection(f, &s.Selection)
	flags.Tuning(f, &s.Tuning)
	return func(ctx context.Context) (*study.Faces, detect.FeatureSet, error) {
		set, err := s.Parse(*name)
		if err == nil && !set.IsBank() && set.Name != usual {
			err = errors.New("--features must be a bank, such as 8x8")
		}
		if err != nil {
			return nil, set, usageError{err}
		}
		faces, err := c.load(ctx, &s.Selection)
		if err != nil {
			return nil, set, err
		}
		for _, sample := range faces.Unsure() {
			c.meter.say("Check " + faces.Files[sample] + ", whose eyes are doubtful.")
		}
		return faces, set, nil
	}
}

func defineEnergy(c *call, f *pflag.FlagSet) work {
	load := c.defineBank(f, detect.StandardBank, "the `BANK` of filters")
	return func(ctx context.Context) error {
		faces, set, err := load(ctx)
		if err != nil {
			return err
		}
		energies, err := datafiles.Energy(ctx, faces, set.Bank, c.part(0.2, 0.9))
		if err != nil {
			return err
		}
		if err := c.folder.SaveTable("energy.csv", energies); err != nil {
			return err
		}
		return c.finish(ctx, c.contents())
	}
}

func defineStimuli(c *call, f *pflag.FlagSet) work {
	load := c.defineBank(f, detect.Raw, "raw for the aligned faces, or a `BANK` to filter them by")
	var chosen datafiles.Choice
	f.IntSliceVar(&chosen.Scales, "scales", nil,
		"filter by these scales of the bank, a `LIST` counted from 0, in place of S")
	f.IntSliceVar(&chosen.Orientations, "orientations", nil,
		"filter by these orientations of the bank, a `LIST` counted from 0, in place of S")
	return func(ctx context.Context) error {
		faces, set, err := load(ctx)
		if err != nil {
			return err
		}
		var warnings []string
		if set.IsBank() || chosen.Scales != nil || chosen.Orientations != nil {
			warnings, err = c.folder.SaveStimuli(ctx, faces, set.Bank, chosen, c.part(0.2, 1))
		} else {
			warnings, err = c.folder.SaveCrops(ctx, faces, c.part(0.2, 1))
		}
		c.meter.say(warnings...)
		if err != nil {
			return err
		}
		return c.finish(ctx, c.contents())
	}
}
