package cli

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
)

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
