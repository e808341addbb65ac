package project

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

// A rename follows through settings and results in their stored form, so a study need only use these keys.
var (
	// labelKeys hold columns, or conditions on them.
	labelKeys = []string{"column", "label", "labels", "by", "split", "control", "controls", "where"}
	// valueKeys hold values of the column that the nearest "column" or "label" names.
	valueKeys = []string{"positive", "negative", "class", "classes", "value", "values"}
)

// Renamed returns the state with a column or a value called by its new name throughout.
func (s State) Renamed(r dataset.Rename, kinds Kinds) (State, error) {
	s.Edits = s.Edits.WithRename(r)
	s.Where = lists.Map(s.Where, r.Label)
	for id, own := range s.OwnWhere {
		s.OwnWhere = withEntry(s.OwnWhere, id, lists.Map(own, r.Label))
	}
	s.Shown = s.Shown.renamed(r)
	for id, settings := range s.Settings {
		stored, err := renameStored(r, settings)
		if err != nil {
			return s, err
		}
		settings, err = kinds.find(id).DecodeSettings(stored)
		if err != nil {
			return s, err
		}
		s.SetSettings(id, settings)
	}
	figures, err := s.Figures.renamed(r)
	s.Figures = figures
	return s, err
}

func (s Shown) renamed(r dataset.Rename) Shown {
	for side, group := range s.Difference {
		s.Difference[side] = r.Class(r.Column, group)
	}
	return s
}

// renamed leaves the kept figures looking as they did, and readies them to be refreshed in the new names.
func (f Figures) renamed(r dataset.Rename) (Figures, error) {
	stored, err := renameStored(r, f)
	if err != nil {
		return f, err
	}
	var renamed Figures
	err = json.Unmarshal(stored, &renamed)
	if err != nil {
		return f, err
	}
	f = f.withSnapshots(func(old *Snapshot) *Snapshot {
		snapshot := *old
		snapshot.Origin.Shown = old.Origin.Shown.renamed(r)
		if old.Origin.Settings != nil && err == nil {
			snapshot.Origin.Settings, err = renameStored(r, old.Origin.Settings)
		}
		return &snapshot
	})
	for i := range f.Kept {
		k := &f.Kept[i]
		k.Edits = underBothNames(k.Edits, renamed.Kept[i].Edits)
		for j := range k.Parts {
			k.Parts[j].Edits = underBothNames(k.Parts[j].Edits, renamed.Kept[i].Parts[j].Edits)
		}
	}
	renamed.Kept = f.Kept
	return renamed, err
}

// underBothNames returns edits that find their series and panels both before a refresh and after it.
func underBothNames(old, renamed figure.Edits) figure.Edits {
	old.Series = withNewNames(old.Series, renamed.Series, func(e figure.SeriesEdit) string { return e.Name })
	old.Panels = withNewNames(old.Panels, renamed.Panels, func(e figure.PanelEdit) string { return e.Name })
	return old
}

func withNewNames[Edit any](old, renamed []Edit, nameOf func(Edit) string) []Edit {
	names := lists.Map(old, nameOf)
	isKnown := func(e Edit) bool { return slices.Contains(names, nameOf(e)) }
	return slices.Concat(old, slices.DeleteFunc(renamed, isKnown))
}

// RenamedResult returns a run's result with a column or a value called by its new name.
func (run Run) RenamedResult(r dataset.Rename, kinds Kinds) (study.Result, error) {
	stored, err := renameStored(r, run.Result)
	if err != nil {
		return nil, err
	}
	return kinds.find(run.Study).DecodeResult(stored)
}

func renameStored[T any](r dataset.Rename, value T) ([]byte, error) {
	stored, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber() // a seed has more digits than a float
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	return json.Marshal(place{rename: r}.renamed(tree))
}

// place is where in a stored value a text stands.
type place struct {
	rename      dataset.Rename
	key, parent string
	label       string // that values here belong to
	grouping    string // the column that groups here belong to
}

func (p place) renamed(node any) any {
	switch node := node.(type) {
	case string:
		return p.renamedText(node)
	case []any:
		return lists.Map(node, p.renamed)
	case map[string]any:
		settings, _ := node["settings"].(map[string]any)
		p.parent = p.key
		p.label = cmp.Or(textOf(node, "column"), textOf(node, "label"), p.label)
		p.grouping = cmp.Or(textOf(node, "by"), textOf(node, "column"), textOf(settings, "by"), p.grouping)
		for key, child := range node {
			p.key = key
			node[key] = p.renamed(child)
		}
	}
	return node
}

func textOf(object map[string]any, key string) string {
	text, _ := object[key].(string)
	return text
}

func (p place) renamedText(text string) string {
	r := p.rename
	switch {
	case slices.Contains(labelKeys, p.key), p.key == "name" && (p.parent == "label" || p.parent == "labels"):
		return r.Label(text)
	case p.key == "group" && strings.Contains(text, "="):
		return r.Label(text)
	case slices.Contains(valueKeys, p.key):
		return r.Class(p.label, text)
	case p.key == "group", p.key == "name" && p.parent == "groups":
		return r.Class(p.grouping, text)
	case p.key == "name" && (p.parent == "series" || p.parent == "panels"):
		return r.Class(r.Column, r.Label(text))
	case p.key == "topic":
		return renamedTopic(r, text)
	}
	return text
}

// renamedTopic takes a value to belong to the column, if that stands before it.
func renamedTopic(r dataset.Rename, topic string) string {
	names := strings.Split(topic, "|")
	renamed := lists.Map(names, r.Label)
	for i, name := range names {
		for _, label := range names[:i] {
			if r.Class(label, name) != name {
				renamed[i] = r.Class(label, name)
			}
		}
	}
	renamed[0] = names[0] // the study
	return Topic(renamed...)
}
