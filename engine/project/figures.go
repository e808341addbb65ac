package project

import (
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
	Topical []TopicalEdits `json:"topical,omitempty"`
	// Kept are the story, in its order.
	Kept []Kept `json:"kept,omitempty"`
	// Combined are from version 1. Each is kept as soon as its parts can be made.
	Combined []Combination `json:"combined,omitempty"`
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
	others := slices.DeleteFunc(slices.Clone(f.Topical), func(t TopicalEdits) bool { return t.FigureKey == key })
	f.Edits = withEntry(f.Edits, key.ID, edits.Portable())
	f.Topical = slices.Concat(others, []TopicalEdits{{key, edits}})
	return f
}

// GeneralTopic is that of the figures which belong to no study.
const GeneralTopic = "general"

// Topic joins the names that say what some figures are about.
func Topic(names ...string) string { return strings.Join(names, "|") }

// Combination is a figure of lettered panels as version 1 stored it, with no numbers of its own.
type Combination struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Parts []string `json:"parts"` // IDs of other figures
}
