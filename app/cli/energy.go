package cli

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
)

// defineBank binds the one bank that a command works with. It returns what parses it once the flags are read.
func defineBank(f *pflag.FlagSet, usual, usage string) func() (features.Set, error) {
	s := detect.Defaults()
	name := f.String("features", usual, usage)
	flags.Tuning(f, &s.Tuning)
	return func() (features.Set, error) {
		set, err := s.Parse(*name)
		if err == nil && !set.IsBank() && set.Name != usual {
			err = errors.New("--features must be a bank, such as 8x8")
		}
		return set, err
	}
}

// loadEveryPhoto is load for a command that trains nothing, and so keeps doubtful faces.
func (c *call) loadEveryPhoto(ctx context.Context, s *study.Selection) (*study.Faces, error) {
	s.EveryPhoto = true
	faces, err := c.load(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, sample := range faces.Unsure() {
		c.meter.say("Check " + faces.Files[sample] + ", whose eyes are doubtful.")
	}
	return faces, nil
}

func defineEnergy(c *call, f *pflag.FlagSet) work {
	selection := detect.Defaults().Selection
	c.defineData(f)
	flags.Selection(f, &selection)
	parse := defineBank(f, features.StandardBank, "the `BANK` of filters")
	return func(ctx context.Context) error {
		set, err := parse()
		if err != nil {
			return usageError{err}
		}
		faces, err := c.loadEveryPhoto(ctx, &selection)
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
