package app

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study/detect"
	"gaborscope/widgets"
)

// mistakes shows the faces that a detector got wrong, so that a wrong label can be corrected.
type mistakes struct {
	env
	result    *detect.Result
	detector  *detect.Detector
	grids     [2]*widgets.FaceGrid // of samples: false accepts, then false rejects
	headings  [2]*widget.Label
	value     *widget.SelectEntry
	prompt    *widget.Label
	corrected map[int]string // by sample
}

func (e env) showMistakes(r *detect.Result, d *detect.Detector, threshold float64) {
	m := &mistakes{env: e, result: r, value: widget.NewSelectEntry(nil), prompt: widget.NewLabel("")}
	data, set := e.ws.Data, e.ws.Crops
	sides := container.NewGridWithColumns(2)
	for side := range m.grids {
		m.grids[side] = widgets.NewFaceGrid(m.caption)
		m.headings[side] = subheading("")
		m.grids[side].SetPictures(byFile(data, r.Cohort.Files, facePictures(e.ws, set)))
		m.grids[side].OnSelected = func() { m.selectedOn(side) }
		sides.Add(widgets.NewCard(container.NewBorder(m.headings[side], nil, nil, nil, m.grids[side])))
	}
	options, _ := detectorOptions(r)
	which := dropDown(options, slices.IndexFunc(options, func(o option[*detect.Detector]) bool { return o.value == d }))
	which.OnChanged = func(string) {
		chosen := options[which.SelectedIndex()].value
		m.show(chosen, chosen.Threshold)
	}
	foot := container.NewHBox(m.prompt, widgets.Sized(170, 0, m.value), widget.NewButton("Correct", m.correct))
	m.show(d, threshold)
	e.present("Mistakes, the worst first", container.NewBorder(which, foot, nil, nil, sides), 1040, 560)
}

func (m *mistakes) show(d *detect.Detector, threshold float64) {
	m.detector = d
	m.corrected = map[int]string{}
	label := m.result.Label(d.Label)
	accepts, rejects := m.result.Mistakes(d, threshold)
	m.headings[0].SetText(fmt.Sprintf("%d false accepts: labelled %s, but scored %.2f or more",
		len(accepts), label.Negative, threshold))
	m.headings[1].SetText(fmt.Sprintf("%d false rejects: labelled %s, but scored under %.2f",
		len(rejects), label.Positive, threshold))
	for side, samples := range [][]int{accepts, rejects} {
		m.grids[side].SetFaces(samples)
		m.grids[side].Deselect()
	}
	m.prompt.SetText("If a label is wrong, select those faces and set " + widgets.Shorten(label.Column, 30) + " to")
	m.value.SetOptions(listed(m.ws.Column(label.Column).Levels))
	m.value.SetText("")
}

func listed(levels []string) []string { return levels[:min(len(levels), mostValuesListed)] }

func (m *mistakes) caption(sample int) widgets.Caption {
	c := widgets.Caption{
		Title:  shortName(m.result.Cohort.Files[sample]),
		Detail: fmt.Sprintf("score %.2f", m.detector.Scores[sample]),
	}
	if value, done := m.corrected[sample]; done {
		c.Warning = "now " + value
		c.Dimmed = true
	}
	return c
}

// selectedOn keeps the selection to one side, and offers the class that the detector saw.
func (m *mistakes) selectedOn(side int) {
	m.grids[1-side].Deselect()
	label := m.result.Label(m.detector.Label)
	seen := label.Positive
	if side == 1 {
		seen = label.Negative
	}
	if slices.Contains(m.ws.Column(label.Column).Levels, seen) {
		m.value.SetText(seen)
	} else {
		m.value.SetText("")
	}
}

func (m *mistakes) correct() {
	var files []string
	for _, grid := range m.grids {
		samples, _ := grid.Selected()
		for _, sample := range samples {
			if m.value.Text != "" {
				files = append(files, m.result.Cohort.Files[sample])
				m.corrected[sample] = m.value.Text
			}
		}
		grid.Refresh()
	}
	if len(files) > 0 {
		column := m.result.Label(m.detector.Label).Column
		value := m.value.Text
		m.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.WithLabel(files, column, value) })
	}
}
