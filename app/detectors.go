package app

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/parallel"
)

// detectorOptions lists a run's detectors, and gives the place of the first label's best.
func detectorOptions(r *detect.Result) (options []option[*detect.Detector], best int) {
	if r == nil {
		return nil, 0
	}
	for i := range r.Detectors {
		d := &r.Detectors[i]
		options = append(options, option[*detect.Detector]{detectorName(r, d), d})
		if d.Label == r.Detectors[best].Label && d.EER < r.Detectors[best].EER {
			best = i
		}
	}
	return options, best
}

func detectorName(r *detect.Result, d *detect.Detector) string {
	return fmt.Sprintf("%s, %s (EER %s)", d.Label, r.Set(d.Features).Title(), words.Percent(d.EER))
}

func (e env) saveDetector(r *detect.Result) {
	options, best := detectorOptions(r)
	which := dropDown(options, best)
	e.save(saving{
		title: "Save a detector",
		name:  "detector",
		kinds: []option[string]{{"Detector", detect.ModelExtension}},
		extra: []*widget.FormItem{widget.NewFormItem("Detector", which)},
		prepare: func() writer {
			d := options[which.SelectedIndex()].value
			return func(_ context.Context, to destination, _ parallel.Progress) ([]string, error) {
				return nil, to.save(r.Model(d).Encode)
			}
		},
	})
}
