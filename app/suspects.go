package app

import (
	"context"
	"fmt"
	"slices"

	"gaborscope/app/workspace"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/suspects"
	"gaborscope/engine/sys/lists"
)

// The keys that mean the same for every suspect.
const (
	keepKey    = 'k'
	personKey  = 'p'
	unknownKey = 'x'
)

const mostValuesOffered = 9

// reviewSuspects goes through the IDs and labels that are most worth a second look after a run.
func (e env) reviewSuspects(r *detect.Result) {
	load := e.ws.Loader()
	selection := r.Settings.Selection
	selection.Delta = false
	e.ws.Examine("Looking for wrong labels", func(ctx context.Context, job *workspace.Job) (func(), error) {
		faces, err := load(ctx, selection, job.Progress)
		if err != nil {
			return nil, err
		}
		pairs, err := suspects.Lookalikes(ctx, faces)
		if err != nil {
			return nil, err
		}
		list := newSuspectList(faces.Data, r)
		var items []reviewItem
		for _, pair := range pairs {
			items = append(items, list.lookalike(faces.Rows[pair.A], faces.Rows[pair.B]))
		}
		items = append(items, list.labels()...)
		return func() {
			if len(items) == 0 {
				e.tell("No suspects", "The detectors doubt no label, and nobody's labels or ID look wrong.")
				return
			}
			e.review("Suspect labels, the most doubtful first", items)
		}, nil
	})
}

// suspectList puts suspects as questions about the dataset as it is now. It is for any goroutine.
type suspectList struct {
	*dataset.Dataset
	result   *detect.Result
	photos   map[string][]int // by subject
	personal map[string]bool  // the columns that describe people
	differs  []suspects.Difference
}

func newSuspectList(d *dataset.Dataset, r *detect.Result) suspectList {
	l := suspectList{
		Dataset: d, result: r, photos: map[string][]int{}, personal: map[string]bool{},
		differs: suspects.Differences(d),
	}
	for face, f := range d.Faces {
		l.photos[f.Subject] = append(l.photos[f.Subject], face)
	}
	for _, column := range d.Columns {
		l.personal[column.Name] = suspects.IsPersonal(d, column.Name)
	}
	return l
}

// setting returns an edit that is marked as prompted by a run, so that later runs can say so.
func (l suspectList) setting(faces []int, column, value string) func(dataset.Edits) dataset.Edits {
	files := lists.Map(faces, func(face int) string { return l.Faces[face].File })
	return func(e dataset.Edits) dataset.Edits { return e.WithPromptedLabel(files, column, value) }
}

func (l suspectList) lookalike(a, b int) reviewItem {
	first := l.Faces[a].Subject
	second := l.Faces[b].Subject
	return reviewItem{
		faces: []int{a, b},
		title: fmt.Sprintf("Are %s and %s one person?", first, second),
		detail: "They look more alike than either looks like anyone else. " +
			"One person under two IDs is tested on their own face, which makes results too good.",
		choices: []reviewChoice{
			{key: keepKey, text: "Keep as two people"},
			{key: '1', text: "One person: " + first, edit: l.setting(l.photos[second], "subject", first)},
			{key: '2', text: "One person: " + second, edit: l.setting(l.photos[first], "subject", second)},
		},
	}
}

// labels opens with the people whose photos differ, unless the detector's own doubts lead to their odd photos.
func (l suspectList) labels() []reviewItem {
	type cell struct {
		face   int
		column string
	}
	var doubted, people []reviewItem
	listed := map[cell]bool{}
	for _, s := range l.result.Suspects() {
		face, found := l.Find(l.result.Cohort.Files[s.Sample])
		column, err := l.Column(s.Label.Column)
		if found && err == nil && s.Stands(column.Values[face]) {
			listed[cell{face, column.Name}] = true
			doubted = append(doubted, l.doubt(s, face, column))
		}
	}
	for _, p := range l.differs {
		if slices.ContainsFunc(p.Odd(), func(face int) bool { return !listed[cell{face, p.Column}] }) {
			people = append(people, l.difference(p))
		}
	}
	return append(people, doubted...)
}

// spoken reads 1 and 0 as yes and no.
func spoken(column *dataset.Column, value string) string {
	switch {
	case column.Kind == dataset.Binary && value == "1":
		return "yes"
	case column.Kind == dataset.Binary && value == "0":
		return "no"
	}
	return value
}

func (l suspectList) difference(p suspects.Difference) reviewItem {
	column, _ := l.Column(p.Column)
	item := reviewItem{
		faces:   []int{p.Values[0].Faces[0], p.Values[1].Faces[0]},
		title:   fmt.Sprintf("%s differs between the photos of %s", p.Column, p.Subject),
		choices: []reviewChoice{{key: keepKey, text: "Keep them as they are"}},
	}
	var counts []string
	for i, holders := range p.Values[:min(len(p.Values), mostValuesOffered)] {
		value := spoken(column, holders.Value)
		counts = append(counts, value+" in "+words.Count(len(holders.Faces), "photo"))
		edit := l.setting(l.photos[p.Subject], p.Column, holders.Value)
		item.choices = append(item.choices, reviewChoice{key: '1' + rune(i), text: "All " + value, edit: edit})
	}
	item.detail = "It is " + words.List(counts) + ". If these are two people, correct the subject on the Faces page."
	return item
}

func (l suspectList) doubt(s detect.Suspect, face int, column *dataset.Column) reviewItem {
	value := column.Values[face]
	seen := s.Seen
	item := reviewItem{
		faces: []int{face},
		title: column.Name + " is labelled " + spoken(column, value),
		detail: fmt.Sprintf("%s. The detector (%s, EER %s) takes it for %s.", l.Faces[face].File,
			l.result.Title(l.result.Set(s.Detector.Features)), words.Percent(s.Detector.EER), spoken(column, seen)),
		choices: []reviewChoice{{key: keepKey, text: "Keep " + spoken(column, value)}},
	}
	others := slices.DeleteFunc(column.Levels(), func(level string) bool { return level == value })
	likeliest := slices.Index(others, seen)
	if likeliest > 0 {
		others = slices.Insert(slices.Delete(others, likeliest, likeliest+1), 0, seen)
	}
	if len(others) > mostValuesOffered {
		others = slices.DeleteFunc(others, func(level string) bool { return level != seen })
	}
	for i, other := range others {
		edit := l.setting([]int{face}, column.Name, other)
		text := "Change to " + spoken(column, other)
		item.choices = append(item.choices, reviewChoice{key: '1' + rune(i), text: text, edit: edit})
	}
	if l.personal[column.Name] {
		l.addPerson(&item, column, seen)
	}
	unknown := reviewChoice{key: unknownKey, text: "Clear the label", edit: l.setting([]int{face}, column.Name, "")}
	item.choices = append(item.choices, unknown)
	return item
}

// addPerson says what the person's other photos have, and offers to change those that share the doubted value.
func (l suspectList) addPerson(item *reviewItem, column *dataset.Column, seen string) {
	face := item.faces[0]
	photos := l.photos[l.Faces[face].Subject]
	if len(photos) < 2 {
		return
	}
	differs := func(other int) bool { return column.Values[other] != column.Values[face] }
	alike := slices.DeleteFunc(slices.Clone(photos), differs)
	item.detail += fmt.Sprintf(" This label is on %d of the person's %d photos.", len(alike), len(photos))
	if len(alike) > 1 && slices.Contains(column.Values, seen) {
		text := "Change the whole person to " + spoken(column, seen)
		edit := l.setting(photos, column.Name, seen)
		item.choices = append(item.choices, reviewChoice{key: personKey, text: text, edit: edit})
	}
}
