package importer

import (
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
)

// doubtSharedIDs asks about a subject that finds its photos only together with another key,
// which may be a condition of one person, or the group within which people are numbered.
func (in *interpretation) doubtSharedIDs() {
	keys := in.table.Photo
	isSettled := func(key reading.Key) bool { return key.Person || key.With == "" }
	if len(keys) < 2 || in.im.options.Subject != "" || slices.ContainsFunc(keys, isSettled) {
		return
	}
	id := slices.IndexFunc(keys, in.isTakenForSubject)
	if id < 0 {
		return
	}
	rows, ids := in.countedRows(), in.view.Named(keys[id].Column)
	var groups []string
	var replies []reading.Reply
	for i, key := range keys {
		if shownHeader.MatchString(key.Column) || in.view.Named(key.Column).Variation(ids, rows) == 0 {
			continue
		}
		groups = append(groups, in.quoted(key.Column))
		replies = append(replies, in.reply("No: each "+key.Column+" has its own people", func(t *reading.Table) {
			t.Photo = slices.Clone(keys)
			t.Photo[id].Person = true
			t.Photo[i].Person = true
		}))
	}
	if groups == nil {
		return
	}
	in.ask(reading.Doubt{
		Sign: "one person for each " + ids.Name,
		Text: fmt.Sprintf("The same %s comes with more than one %s. Is it always the same person?", ids.Name,
			strings.Join(groups, " and ")),
		Replies: replies,
	}, "Yes: one "+ids.Name+" is one person")
}

func (in *interpretation) isTakenForSubject(key reading.Key) bool {
	return slices.ContainsFunc(slices.Concat(in.sources, in.im.sources), func(s *source) bool {
		_, hasGivenRole := chosenRole(in.im.options, s.name)
		return (s.name == key.Column || s.name == key.With) && !hasGivenRole && in.im.isFounded(s)
	})
}

// addPerson makes the subject of the photos' own columns, which also cover the people whom the table leaves out.
func (in *interpretation) addPerson() {
	keys := lists.Keep(in.table.Photo, func(key reading.Key) bool { return key.Person && key.With != "" })
	if len(keys) == 0 {
		return
	}
	names := lists.Map(keys, func(key reading.Key) string { return key.Column })
	parts := lists.Map(keys, func(key reading.Key) *source { return in.im.sources[in.im.sourceIndex(key.With)] })
	person := &source{name: strings.Join(names, " with "), origin: in.file, role: reading.RoleSubject, chosen: true}
	person.values = make([]string, len(in.im.Faces))
	for face := range person.values {
		if own := lists.Map(parts, func(s *source) string { return s.values[face] }); !slices.Contains(own, "") {
			person.values[face] = strings.Join(own, "_")
		}
	}
	in.sources = append(in.sources, person)
}
