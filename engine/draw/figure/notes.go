package figure

import (
	"math"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// noteEntries lists the series' notes that the legend does not show, and the length of their keys in type sizes.
func (v *chartView) noteEntries() (entries []entry, keyLength vg.Length) {
	keyLength = 0.7
	for _, s := range v.Series {
		if s.Note == "" || !v.notesInside && s.Name != "" {
			continue
		}
		if len(s.Dots) > 0 { // its marker is key enough
			s.Shape = Points
		} else if s.Shape == Line {
			keyLength = 1.8
		}
		entries = append(entries, entry{name: s.Note, key: v.seriesKey(s)})
	}
	return entries, keyLength
}

// notesGap sets notes off from the axes beside them, in type sizes.
const notesGap = 0.35

func (v *chartView) notesBeside(w, h vg.Length) legend {
	const rounding = 1e-6 // they must fit again in just the width that they asked for
	entries, keyLength := v.noteEntries()
	return v.within(0.9*v.em).stack(entries, keyLength, w-notesGap*v.em+rounding, h)
}

// drawNotes lists the notes beside the axes if the body has room for that. Otherwise they go
// in a corner, in the largest type that hides no data, or else where they hide least.
func (v *chartView) drawNotes(body canvas.Box) {
	entries, keyLength := v.noteEntries()
	if len(entries) == 0 {
		return
	}
	if body.W > v.area.W {
		v.notesBeside(body.W-v.area.W, body.H).draw(point(v.area.Right()+notesGap*v.em, body.Y))
		return
	}
	area, places := v.area, []Place{TopRight, BottomRight, TopLeft, BottomLeft}
	if v.Polar { // the lower corners hold the angles
		area.H, places = 0.8*area.H, []Place{TopRight, TopLeft}
	}
	var best legend
	place, fewest, fewestNear, text := TopRight, math.MaxInt, 0, v.painter
	for _, size := range v.sizes(v.within(v.area.W / 11).em) {
		if fewest == 0 || size < 0.7*v.em && fewest < math.MaxInt {
			break
		}
		text.em = size
		notes := text.stack(entries, keyLength, area.W*0.92, area.H*0.92)
		for _, corner := range places {
			box := notes.inCorner(area, corner)
			hidden, near := v.hiddenBy(box), v.hiddenBy(box.Grow(0.6*size))
			if hidden < fewest || hidden == fewest && near < fewestNear {
				best, place, fewest, fewestNear = notes, corner, hidden, near
			}
		}
	}
	if !best.spoilt && best.h <= area.H { // a note cut short has lost its number, and would only hide the data
		best.drawOver(area, place)
	}
}

// hiddenBy estimates how much of the series lies under a box.
func (v *chartView) hiddenBy(box canvas.Box) int {
	hidden := 0
	if v.legend.w > 0 && box.Meets(v.legend.inCorner(v.area, v.legendCorner)) {
		hidden = 1 << 30 // worse than hiding any amount of data
	}
	for _, t := range v.tracks {
		for i := range t.path {
			if box.Contains(t.closest(i, box.At(0.5, 0.5))) {
				hidden += 1 + 1000/len(t.path)
			}
		}
	}
	return hidden
}
