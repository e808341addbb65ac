package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/stimuli"
)

func defineStimuli(c *call, f *pflag.FlagSet) work {
	s := stimuli.Defaults()
	c.defineData(f)
	flags.Selection(f, &s.Selection)
	f.IntVar(&s.Size, "size", 0, "`N` pixels on the longer side, up to the photos' own (default the crop's)")
	framing := f.String("framing", "", "`KIND`: close, face or head (default close, or face with --mask=face)")
	f.StringVar((*string)(&s.Mask), "mask", string(s.Mask),
		"grey out all but an oval; --mask=face follows each `SHAPE`")
	f.Lookup("mask").NoOptDefVal = string(stimuli.Oval)
	f.Float64Var(&s.Band.From, "from", 0, "keep frequencies from this many `CYCLES` per face")
	f.Float64Var(&s.Band.To, "to", 0, "keep frequencies up to this many `CYCLES` per face")
	f.Float64Var(&s.Band.Angle, "angle", 0, "keep orientations about these `DEGREES`: 0 is vertical stripes")
	f.Float64Var(&s.Band.Spread, "spread", 20, "the standard deviation about --angle, in `DEGREES`")
	f.StringVar((*string)(&s.Match), "match", string(s.Match), "`WHAT` to make equal: none, contrast or spectrum")
	f.Float64Var(&s.Contrast, "contrast", s.Contrast, "the matched standard deviation, in grey `LEVELS`")
	f.StringVar(&s.Compare, "compare", "", "say whether the two classes of this `LABEL` differ, before and after")
	chooseBank := defineBankChoice(f)
	return func(ctx context.Context) (err error) {
		s.Mask = stimuli.Mask(strings.ToLower(string(s.Mask)))
		s.Match = stimuli.Match(strings.ToLower(string(s.Match)))
		if !f.Changed("angle") && !f.Changed("spread") {
			s.Band.Spread = 0
		}
		s.Bank, err = chooseBank()
		if err = errors.Join(err, frame(&s, *framing), s.Check()); err != nil {
			return usageError{err}
		}
		return c.writeStimuli(ctx, s)
	}
}

func frame(s *stimuli.Settings, framing string) error {
	switch strings.ToLower(framing) {
	case "":
		if s.Mask == stimuli.FaceShape && s.Frame == stimuli.Defaults().Frame {
			s.Frame = stimuli.WholeFace()
		}
	case "close":
	case "face":
		s.Frame = stimuli.WholeFace()
	case "head":
		s.Frame = stimuli.WholeHead()
	default:
		return errors.New("the framing is close, face or head")
	}
	return nil
}

// defineBankChoice returns what gives the choice once the flags are read: nil if no bank was asked for.
func defineBankChoice(f *pflag.FlagSet) func() (*stimuli.BankChoice, error) {
	var chosen stimuli.BankChoice
	parse := defineBank(f, features.Raw, "a `BANK` to filter by, or raw for none")
	f.IntSliceVar(&chosen.Scales, "scales", nil,
		"filter by these scales of the bank, a `LIST` counted from 0, in place of S")
	f.IntSliceVar(&chosen.Orientations, "orientations", nil,
		"filter by these orientations of the bank, a `LIST` counted from 0, in place of S")
	return func() (*stimuli.BankChoice, error) {
		set, err := parse()
		if err != nil || !set.IsBank() && chosen.Scales == nil && chosen.Orientations == nil {
			return nil, err
		}
		chosen.Bank = set.Bank
		return &chosen, nil
	}
}

func (c *call) writeStimuli(ctx context.Context, s stimuli.Settings) error {
	faces, err := c.loadEveryPhoto(ctx, &s.Selection)
	if err != nil {
		return err
	}
	record, err := c.folder.SaveStimuli(ctx, faces, s, c.part(0.2, 1))
	if err != nil {
		return err
	}
	c.meter.say(record.Warnings...)
	if record.Comparison != nil {
		c.meter.say(charts.StimuliCompared(record.Comparison))
		if err := c.print(charts.StimuliTable(record.Comparison)); err != nil {
			return err
		}
	}
	return c.finish(ctx, c.contents())
}
