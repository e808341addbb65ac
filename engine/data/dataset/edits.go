package dataset

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gaborscope/engine/data/face"
)

// Edits are the user's corrections, keyed by Face.File. The With methods return
// a new value and leave the old one as it was, so undo is a stack of them.
type Edits struct {
	Labels   []ColumnEdits        `json:"labels,omitempty"`
	Subjects map[string]string    `json:"subjects,omitempty"`
	Eyes     map[string]face.Eyes `json:"eyes,omitempty"`
	Excluded map[string]bool      `json:"excluded,omitempty"`
	Neutral  map[string]bool      `json:"neutral,omitempty"`
}

// ColumnEdits are the values typed into one column, which is added if the dataset lacks it.
type ColumnEdits struct {
	Column string            `json:"column"`
	Values map[string]string `json:"values,omitempty"`
}

func with[V any](old map[string]V, files []string, value V) map[string]V {
	changed := make(map[string]V, len(old)+len(files))
	maps.Copy(changed, old)
	for _, file := range files {
		changed[file] = value
	}
	return changed
}

// WithLabel sets a label of the files; an empty value makes it unknown.
func (e Edits) WithLabel(files []string, column, value string) Edits {
	key := nameKey(column)
	switch key {
	case "", "file":
		return e
	case "subject":
		return e.WithSubject(files, value)
	}
	e.Labels = slices.Clone(e.Labels)
	i := slices.IndexFunc(e.Labels, func(c ColumnEdits) bool { return nameKey(c.Column) == key })
	if i < 0 {
		i = len(e.Labels)
		e.Labels = append(e.Labels, ColumnEdits{Column: columnName(column)})
	}
	e.Labels[i].Values = with(e.Labels[i].Values, files, strings.TrimSpace(value))
	return e
}

// WithColumn adds an empty column, unless there is one of that name.
func (e Edits) WithColumn(name string) Edits { return e.WithLabel(nil, name, "") }

// WithSubject says who the files show; an empty subject restores the imported one.
func (e Edits) WithSubject(files []string, subject string) Edits {
	e.Subjects = with(e.Subjects, files, strings.TrimSpace(subject))
	return e
}

// WithEyes places the eyes of a file; the zero Eyes restores the imported ones.
func (e Edits) WithEyes(file string, eyes face.Eyes) Edits {
	e.Eyes = with(e.Eyes, []string{file}, eyes)
	return e
}

// WithEyesOf places the eyes of several files.
func (e Edits) WithEyesOf(eyes map[string]face.Eyes) Edits {
	e.Eyes = with(e.Eyes, nil, face.Eyes{})
	maps.Copy(e.Eyes, eyes)
	return e
}

// WithExcluded leaves the files out of every study, or takes them back in.
func (e Edits) WithExcluded(files []string, excluded bool) Edits {
	e.Excluded = with(e.Excluded, files, excluded)
	return e
}

// WithNeutral marks the files as neutral faces, or as not neutral.
func (e Edits) WithNeutral(files []string, neutral bool) Edits {
	e.Neutral = with(e.Neutral, files, neutral)
	return e
}

// Edited returns the dataset with the edits applied. Edits of files that it lacks are passed over.
func (d *Dataset) Edited(e Edits) *Dataset {
	edited := *d
	edited.Faces = slices.Clone(d.Faces)
	edited.Columns = slices.Clone(d.Columns)
	for _, labels := range e.Labels {
		edited.editColumn(labels)
	}
	if len(e.Labels) > 0 {
		edited.followNeutralLabels(d)
	}
	if len(e.Subjects) > 0 {
		edited.editSubjects(e.Subjects)
	}
	for i := range edited.Faces {
		f := &edited.Faces[i]
		eyes := e.Eyes[f.File]
		if eyes.Known() {
			f.Eyes = eyes.Ordered()
			f.EyesFrom = "edited"
		}
		if excluded, ok := e.Excluded[f.File]; ok {
			f.Excluded = excluded
		}
		if neutral, ok := e.Neutral[f.File]; ok {
			f.Neutral = neutral
			f.Reference = f.Reference && neutral
		}
	}
	if len(e.Neutral) > 0 {
		edited.Columns = edited.withNeutralColumn(false)
	}
	return &edited
}

func (d *Dataset) editColumn(labels ColumnEdits) {
	at := d.columnIndex(labels.Column)
	if at < 0 {
		at = len(d.Columns)
		d.Columns = append(d.Columns, Column{Name: labels.Column, Values: make([]string, len(d.Faces))})
	}
	old := d.Columns[at]
	imported := map[string]string{}
	for value := range tally(old.Values) {
		imported[fold(value)] = value
	}
	spellings := map[string]string{}
	values := slices.Clone(old.Values)
	for i, f := range d.Faces {
		typed, ok := labels.Values[f.File]
		if !ok {
			continue
		}
		if _, seen := spellings[typed]; !seen {
			spellings[typed] = cmp.Or(imported[fold(typed)], typed)
		}
		values[i] = spellings[typed]
	}
	d.Columns[at] = newColumn(old.Name, values, &Report{}).presentAt(old.Present)
	d.Columns[at].Ratings = old.Ratings
}

// presentAt applies a layout's convention for intensities, under which 1 need not mean present.
func (c Column) presentAt(present string) Column {
	if present != "" && c.Kind != Category {
		c.Kind = Number
		c.Present = present
	}
	return c
}

// followNeutralLabels makes a face neutral when its expression is edited to say so, and the reverse.
func (d *Dataset) followNeutralLabels(before *Dataset) {
	was := neutralsIn(before.Columns)
	now := neutralsIn(d.Columns)
	for i := range now {
		if now[i] != Unknown && (was == nil || was[i] != now[i]) {
			d.Faces[i].Neutral = now[i] == Positive
		}
	}
}

func (d *Dataset) editSubjects(typed map[string]string) {
	subjects := make([]string, len(d.Faces))
	imported := map[string]int{}
	for i, f := range d.Faces {
		subjects[i] = typed[f.File]
		if subjects[i] == "" && !f.Anonymous {
			subjects[i] = f.Subject
			imported[f.Subject]++
		}
	}
	counts := tally(subjects)
	for subject := range imported {
		counts[subject] += len(d.Faces) // the imported spelling wins
	}
	for i, subject := range respelled(subjects, subjectSpellings(counts)) {
		if subject != "" {
			f := &d.Faces[i]
			f.Excluded = f.Excluded && !f.Anonymous
			f.Subject = subject
			f.Anonymous = false
		}
	}
	if !slices.ContainsFunc(d.Faces, func(f Face) bool { return f.Anonymous }) {
		d.SubjectFrom = cmp.Or(d.SubjectFrom, "your edits")
	}
}
