package app

import (
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// The explanations that also stand beside their controls.
const (
	explainDelta = "Each face minus that person's neutral face, so that only the change is left."
	explainS     = "S is all that a bank does to a linear detector: how much weight it gives to each fineness and direction of detail."
	explainHOG   = "A HOG (histogram of oriented gradients) counts the directions of a picture's edges. Its peaks are the directions that dominate."
)

var glossary = [][2]string{
	{"Detector", "A rule, learned from labelled faces, that gives each face a score for one yes-or-no label. It is always tested on people it has not seen."},
	{"DET curve", "False accepts against false rejects, for every cut-off on the score. Nearer the bottom left is better."},
	{"EER", "The equal error rate: the error at the cut-off where the two kinds of mistake are equally common. 0% is perfect and 50% is guessing."},
	{"95% interval", "The range that the figure would probably stay within with another sample of people."},
	{"Gabor filter", "A small patch of stripes. It responds to edges of one fineness (its scale) and one direction (its orientation). A bank is a grid of them."},
	{"S", explainS},
	{"Gabor energy", "How strongly each filter responds around each place, whatever the sign of the edge."},
	{"HOG", explainHOG},
	{"Delta features", explainDelta},
	{"Subject", "The person in a photo. All of a person's photos are kept together, either in training or in the test."},
}

func (w *Window) showGlossary() {
	form := widget.NewForm()
	for _, entry := range glossary {
		form.Append(entry[0], paragraph(entry[1]))
	}
	w.present("Words explained", container.NewVScroll(form), 720, 560)
}

func (w *Window) showAbout() {
	w.tell("Gaborscope "+w.version, "Gabor filters for face research. Free software under the MIT licence.\n\n"+
		"Your photos stay on this computer and are never changed. Projects are kept in "+string(w.library)+".")
}
