package cli

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/app/studies"
	"gaborscope/engine/draw/export"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
)

func studyCommands() (commands []command) {
	for _, s := range studies.All {
		if s.Facts().OnRequest {
			continue
		}
		define := func(c *call, f *pflag.FlagSet) work { return c.defineStudy(f, s) }
		commands = append(commands, command{string(s.StudyID()), []string{"DATA"}, s.Facts().Summary, define})
	}
	return commands
}

func (c *call) defineStudy(f *pflag.FlagSet, s catalogue.Study) work {
	c.defineData(f)
	batch := s.Command(f)
	c.outputs = batch.Outputs
	var request catalogue.Request
	if s.Facts().Trains {
		f.BoolVar(&request.AcceptLosses, flags.AcceptLosses, false,
			"go on even if most photos of a class cannot be used")
	}
	c.defineLook(f, export.PNG)
	return func(ctx context.Context) error {
		if batch.Prepare != nil {
			batch.Prepare()
		}
		if err := batch.Settings().Check(); err != nil {
			return usageError{err}
		}
		if err := c.open(ctx, &batch.Selection.Align); err != nil {
			return err
		}
		request.Settings = batch.Settings()
		return c.runStudy(ctx, s, batch, request)
	}
}

func (c *call) runStudy(ctx context.Context, s catalogue.Study, batch catalogue.Command, r catalogue.Request) error {
	if s.Facts().Trains {
		if err := study.CheckPeople(c.data); err != nil { // before the photos are read, which takes long
			return err
		}
	}
	faces, err := s.Load(ctx, c.loader, r, c.part(0, 0.2))
	if err != nil {
		return err
	}
	c.describe(faces.Cohort)
	result, err := s.Perform(ctx, faces, r.Settings, c.part(0.2, 0.9), nil)
	if err != nil {
		return err
	}
	if used := s.CohortOf(result); s.Facts().Trains && len(used.Files) < faces.Len() {
		c.meter.say("The run rests on " + words.Faces(used, study.Selection{}) + ".")
	}
	c.meter.say(words.Notes(result.About())...)
	for _, remedy := range []string{flags.Control, flags.MatchOn} {
		if all := result.About().Confounds; len(all) > 0 && c.flags.Lookup(remedy) != nil {
			c.meter.say(fmt.Sprintf("To allow for %s, add --%s %s.", words.Tie(all[0]), remedy, all[0].With))
		}
	}
	if batch.Save != nil {
		if err := batch.Save(c.folder, result); err != nil {
			return err
		}
	}
	if err := c.savePictures(ctx, batch, result); err != nil {
		return err
	}
	if batch.Table != nil {
		if err := c.print(batch.Table(result)); err != nil {
			return err
		}
	}
	contents := c.contents()
	contents.Runs = project.Runs{{Study: s.StudyID(), Result: result}}
	contents.Crops = faces.Crops
	if batch.Bank != nil {
		contents.Bench = &charts.Bench{
			Bank: batch.Bank(result), W: faces.W, H: faces.H, Faces: faces.Len(), Credit: c.data.Credit,
		}
	}
	return c.finish(ctx, contents)
}
