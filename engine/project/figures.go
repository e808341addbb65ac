package project

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"gaborscope/engine/draw/figure"
)

// Figures says how the project's figures look.
type Figures struct {
	Style figure.Style `json:"style"`
	// Edits are by the figure's ID, and hold whatever it shows.
	Edits map[string]figure.Edits `json:"edits,omitempty"`
	// Topical take their place for a figure about one topic, and may hold words that are true of that topic alone.
	Topical  []TopicalEdits `json:"topical,omitempty"`
	Combined []Combination  `json:"combined,omitempty"`
}

// FigureKey names a figure about one topic, such as the DET curves of smiling.
type FigureKey struct {
	ID    string `json:"id"`
	Topic string `json:"topic"`
}

// TopicalEdits are the edits of one figure about one topic.
type TopicalEdits struct {
	FigureKey
	Edits figure.Edits `json:"edits"`
}

// EditsOf returns the edits that belong to a figure.
func (f Figures) EditsOf(key FigureKey) figure.Edits {
	for _, topical := range f.Topical {
		if topical.FigureKey == key {
			return topical.Edits
		}
	}
	return f.Edits[key.ID]
}

// WithEdits returns the figures with one figure's edits replaced.
func (f Figures) WithEdits(key FigureKey, edits figure.Edits) Figures {
	general := map[string]figure.Edits{}
	maps.Copy(general, f.Edits)
	general[key.ID] = edits.Portable()
	others := slices.DeleteFunc(slices.Clone(f.Topical), func(t TopicalEdits) bool { return t.FigureKey == key })
	f.Edits = general
	f.Topical = append(others, TopicalEdits{key, edits})
	return f
}

// tiedTo migrates from version 1, whose edits named no topic: their words belong to what the project then showed.
// A figure's ID does not say which of the topics is its own, so they are tied to all.
func (f Figures) tiedTo(t Topics) Figures {
	for _, id := range slices.Sorted(maps.Keys(f.Edits)) {
		edits := f.Edits[id]
		if reflect.DeepEqual(edits, edits.Portable()) {
			continue
		}
		for _, topic := range []string{t.Averages, t.Filters, t.Detect, t.Orient, t.Recognise, t.Other} {
			f = f.WithEdits(FigureKey{id, topic}, edits)
		}
	}
	return f
}

// Topics say what each part of a project now shows. Stored edits depend on their spelling.
type Topics struct{ Averages, Filters, Detect, Orient, Recognise, Other string }

// TopicsOf returns the topics of the runs on display.
func TopicsOf(s State, runs Runs) Topics {
	t := Topics{
		Averages: topic("averages", s.Averages.Where, s.Averages.By, s.Shown.Difference[0], s.Shown.Difference[1]),
		Filters:  topic("filters", nil, s.Bank.FeatureName()),
		Other:    "other",
	}
	if r := runs.Shown(Detection, s.Shown).Detect; r != nil {
		var classes []string
		for _, label := range r.Labels {
			classes = append(classes, label.Name, label.Positive)
		}
		t.Detect = topic("detect", r.Settings.Where, classes...)
	}
	if r := runs.Shown(Orientation, s.Shown).Orient; r != nil {
		t.Orient = topic("orient", r.Settings.Where, r.Label, r.Positive, r.Settings.By)
	}
	if r := runs.Shown(Recognition, s.Shown).Recognise; r != nil {
		t.Recognise = topic("recognise", r.Settings.Where)
	}
	return t
}

func topic(part string, where []string, names ...string) string {
	return strings.Join(slices.Concat([]string{part}, names, where), "|")
}

// WithCombination returns the figures with one more made of parts, and its ID.
func (f Figures) WithCombination(title string, parts []string) (Figures, string) {
	for n := 1; ; n++ {
		id := fmt.Sprint("combined-", n)
		_, edited := f.Edits[id]
		if !edited && !slices.ContainsFunc(f.Combined, func(c Combination) bool { return c.ID == id }) {
			f.Combined = append(slices.Clip(f.Combined), Combination{id, title, parts})
			return f, id
		}
	}
}

// Combination is a figure of lettered panels.
type Combination struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Parts []string `json:"parts"` // IDs of other figures
}
