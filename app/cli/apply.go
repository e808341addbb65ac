package cli

import (
	"context"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
	"gaborscope/app/studies"
	"gaborscope/engine/study/detect"
)

func defineApply(c *call, f *pflag.FlagSet) work {
	application := studies.Application{Table: "scores.csv"}
	c.defineData(f, application.Table)
	flags.Where(f, &application.Where)
	return func(ctx context.Context) (err error) {
		application.Model, err = detect.OpenModel(c.operands[0])
		if err != nil {
			return err
		}
		if err := c.open(ctx, nil); err != nil {
			return err
		}
		application.Data, application.Folder = c.data, c.folder
		notes, err := application.Run(ctx, c.meter.progress)
		if err != nil {
			return err
		}
		c.meter.say(notes...)
		return c.finish(ctx, c.contents())
	}
}
