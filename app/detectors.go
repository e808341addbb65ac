package app

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/parallel"
	"gaborscope/widgets"
)

// detectorOptions lists a run's detectors, and gives the place of the first label's best.
func detectorOptions(r *detect.Result) (options []option[*detect.Detector], best int) {
	if r == nil {
		return nil, 0
	}
	for i := range r.Detectors {
		d := &r.Detectors[i]
		options = append(options, option[*detect.Detector]{fmt.Sprintf("%s, %s (EER %s)", d.Label, r.Set(d.Features).Title(), words.Percent(d.EER)), d})
		if d.Label == r.Detectors[best].Label && d.EER < r.Detectors[best].EER {
			best = i
		}
	}
	return options, best
}

func (e env) saveDetector(r *detect.Result) {
	options, best := detectorOptions(r)
	which := dropDown(options, best)
	e.save(saving{"Save a detector", "detector", []option[string]{{"Detector", detect.ModelExtension}},
		[]*widget.FormItem{widget.NewFormItem("Detector", which)}, func() writer {
			model := r.Model(options[which.SelectedIndex()].value)
			return func(_ context.Context, to destination, _ parallel.Progress) ([]string, error) {
				return nil, to.save(model.Encode)
			}
		}})
}

// applyDetector scores a folder of photos with a detector of the run on display, or a saved one.
func (e env) applyDetector() {
	r := studies.Detect.Shown(e.ws.State, e.ws.Runs)
	options, best := detectorOptions(r)
	file, fileRow := e.pathField(false, "", detect.ModelExtension)
	photos, photosRow := e.pathField(true, "")
	which := dropDown(options, best)
	items := []*widget.FormItem{widget.NewFormItem("New photos", photosRow), widget.NewFormItem("Saved detector", fileRow)}
	if r != nil {
		items[1].Text = "Or a saved one"
		items = []*widget.FormItem{items[0], widget.NewFormItem("Detector", which), items[1]}
	}
	if r != nil && r.Settings.Delta {
		items[0].HintText = "This run used delta features, so the folder must say which faces are neutral."
	}
	e.ask("Apply a detector to new photos", "Next", items, []*widgets.Entry{photos, file}, func() {
		source, path := typedPath(photos.Text), typedPath(file.Text)
		var model *detect.Model
		switch fromFile := strings.TrimSpace(file.Text) != ""; {
		case strings.TrimSpace(photos.Text) == "" || !fromFile && r == nil:
			e.tell("Something is missing", "Choose both a folder of new photos and a detector.")
			return
		case !fromFile:
			model = r.Model(options[which.SelectedIndex()].value)
		}
		e.save(saving{title: "Save the scores and decisions", name: "decisions", kinds: tableKinds, prepare: func() writer { return applying(model, path, source) }})
	})
}

// applying reads the model from its file if none is given.
func applying(model *detect.Model, modelFile, source string) writer {
	return func(ctx context.Context, to destination, p parallel.Progress) (warnings []string, err error) {
		if model == nil {
			if model, err = detect.OpenModel(modelFile); err != nil {
				return nil, err
			}
		}
		d, err := dataset.Open(ctx, source, dataset.Options{})
		if err != nil {
			return nil, err
		}
		if err := datafiles.Spare(d, to.path); err != nil {
			return nil, err
		}
		return studies.Application{Model: model, Data: d, Folder: to.folder, Table: to.name}.Run(ctx, p)
	}
}
