package importer

import (
	"cmp"
	"maps"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// result describes a table before any reading is applied to it.
func (s *sheet) result() reading.Result {
	result := reading.Result{Name: s.file, Rows: len(s.Rows)}
	for c, name := range s.Header {
		cells := func(yield func(string) bool) {
			for _, row := range s.Rows {
				if !yield(row[c]) {
					return
				}
			}
		}
		result.Columns = append(result.Columns, reading.Column{Name: name, Values: firstValues(cells)})
	}
	for _, made := range s.stacked.Made() {
		result.Columns = append(result.Columns, reading.Column{
			Name: made.Name, Values: firstValues(slices.Values(made.Values)),
		})
	}
	return result
}

// describe tells the user what came of the reading, and what it did not use.
func (in *interpretation) describe() {
	report := &in.im.Import
	for _, doubt := range in.result.Doubts {
		report.Notef("Held back: %s of %s. %s", cmp.Or(doubt.Held(), "the labels"), in.file, doubt.Text)
	}
	if in.isHeaderless() {
		report.Notef("%s has no header, so its columns are called column1, column2 and so on. "+
			"To name them, add a first row to the file.", in.file)
	}
	if in.lost != nil {
		report.UnmatchedRows = append(report.UnmatchedRows, in.lost...)
		rows := cell.Counted(in.result.Rows-in.result.Matched-in.result.PassedOver, "row")
		keys := lists.Map(in.lost, func(row dataset.UnmatchedRow) string { return pathIn(row.Key) })
		report.Notef("%s of %s matched no photo: %s (%s).", rows, in.file, cell.ListOf(keys, 3), in.lost[0].Reason)
	}
	if unused := in.unusedColumns(); len(unused) > 0 && in.table.Rows != reading.Photos {
		report.Notef("Columns of %s that are not used: %s. Any of them can be made an answer in its reading.",
			in.file, cell.ListOf(unused, 12))
	}
	var constant, unfit []string
	for _, s := range in.sources {
		if s.whyIgnored != "" {
			unfit = append(unfit, s.name+" ("+s.whyIgnored+")")
		}
		if s.ratings != nil && s.role == reading.RoleIgnore {
			constant = append(constant, s.name)
		}
	}
	if constant != nil {
		report.Notef("Not used, since every answer is the same: %s of %s. To use one, give it the label role.",
			cell.ListOf(constant, 6), in.file)
	}
	if unfit != nil {
		report.Notef("Columns of %s that are not taken for labels: %s. To use one, give it the label role.",
			in.file, cell.ListOf(unfit, 12))
	}
	isGuess := func(s *source) bool { return s.name == "Identity" && s.role == reading.RoleIgnore }
	if slices.ContainsFunc(in.sources, isGuess) {
		report.Notef("Column Identity of %s is a program's guess, and is not taken for the subject.", in.file)
	}
	if in.table.Rows == reading.Raters {
		found, spare := trials.Headings(in.stacked, in.im.itemsOf(newMatching(in.matching.link)))
		in.result.Series = in.stacked.AsAnswers(slices.Concat(found, spare))
	}
	for _, l := range in.labels {
		if in.raters != nil && !l.movesOn {
			in.result.Panels = append(in.result.Panels, l.panel)
		}
	}
	in.addExamples()
}

func (in *interpretation) unusedColumns() []string {
	used := cell.Tally(in.table.Columns())
	return slices.DeleteFunc(slices.Clone(in.Header), func(name string) bool { return used[name] > 0 })
}

func (in *interpretation) panelOf(l *rated) reading.Panel {
	panel := reading.Panel{Label: l.Label, AreNumbers: l.all.numbers != nil}
	isLeftOut := in.among(in.table.WithoutRaters)
	for i, rater := range l.all.raters(isLeftOut) {
		rater.Name = in.raters[i]
		if rater.Answers > 0 {
			panel.Raters = append(panel.Raters, rater)
		}
	}
	return panel
}

// The size of the examples.
const (
	exampleFaces   = 24
	exampleRows    = 40
	exampleColumns = 40
	exampleLabels  = 12
)

// addExamples keeps the rows of a few faces from all over the dataset.
func (in *interpretation) addExamples() {
	items := slices.Sorted(maps.Keys(in.matching.faces))
	rowsOf := map[int][]int{}
	for n := range min(len(items), exampleFaces) {
		rowsOf[items[n*len(items)/min(len(items), exampleFaces)]] = []int{}
	}
	for r, item := range in.items {
		if rows, isShown := rowsOf[item]; isShown {
			rowsOf[item] = append(rows, r)
		}
	}
	labels := in.exampleLabels()
	for _, item := range slices.Sorted(maps.Keys(rowsOf)) {
		example := in.example(item, rowsOf[item])
		for _, c := range labels {
			example.Values = append(example.Values, reading.Value{
				Label: c.Name, Text: inBrief(c.Typed(item)), IsHeld: in.holds(c.Name),
			})
		}
		in.result.Examples = append(in.result.Examples, example)
	}
}

// exampleLabels has the answers before the facts.
func (in *interpretation) exampleLabels() (labels []dataset.Column) {
	facts := len(in.sources) - len(in.labels)
	for _, s := range slices.Concat(in.sources[facts:], in.sources[:facts]) {
		_, isSaid := in.im.options.Labels[s.name]
		switch {
		case s.role != reading.RoleLabel || len(labels) == exampleLabels:
		case isSaid:
			labels = append(labels, in.im.labelOf(s, &dataset.Report{}))
		default:
			labels = append(labels, dataset.Column{Name: s.name, Values: s.values})
		}
	}
	return labels
}

func (in *interpretation) example(item int, rows []int) reading.Example {
	t := in.table
	if t.Rows == reading.Raters {
		t.Answers = slices.DeleteFunc(slices.Clone(t.Answers), func(a reading.Answer) bool {
			return in.matching.findNamed(a.Photo) != item
		})
		rows = lists.UpTo(len(in.Rows))
	}
	header := in.exampleHeader(t)
	example := reading.Example{Face: item, Header: header, More: max(0, len(rows)-exampleRows)}
	example.Rows = make([]reading.Row, min(len(rows), exampleRows))
	for _, name := range header {
		textOf := in.textOf(name)
		for i := range example.Rows {
			example.Rows[i].Cells = append(example.Rows[i].Cells, textOf(rows[i]))
		}
	}
	for i := range example.Rows {
		example.Rows[i].Remark, example.Rows[i].IsLeftOut = in.remarkOn(rows[i])
	}
	return example
}

// exampleHeader starts with the answers and with the columns that a reply to a doubt would use.
func (in *interpretation) exampleHeader(t reading.Table) []string {
	used := cell.Tally(in.table.Columns())
	var offered []string
	for _, doubt := range in.result.Doubts {
		for _, reply := range doubt.Replies {
			for _, other := range reply.Change.Tables {
				offered = append(offered, slices.DeleteFunc(other.Columns(), func(name string) bool {
					return used[name] > 0
				})...)
			}
		}
	}
	names := slices.Concat(t.AnswerColumns(), t.Question, offered, t.Rater, t.Columns(), in.unusedColumns())
	if len(in.parts) > 1 {
		names = append(names, reading.FileName)
	}
	var header []string
	for _, name := range names {
		if len(header) < exampleColumns {
			header = lists.AppendNew(header, name)
		}
	}
	return header
}

// textOf spares the coding of a whole column for the sake of a few rows.
func (in *interpretation) textOf(name string) func(row int) string {
	c := slices.Index(in.Header, name)
	if c < 0 || slices.Contains(in.table.FromAbove, name) || slices.Contains(in.table.FromBelow, name) {
		return in.view.Named(name).At
	}
	return func(row int) string { return in.Rows[row][c] }
}

func (in *interpretation) remarkOn(row int) (remark string, isLeftOut bool) {
	rater := in.view.RaterOf(row)
	isReversed := func(r reading.Reversal) bool {
		return slices.Contains(r.Raters, rater) || r.Column != "" && r.Picks(in.view.Named(r.Column).At(row))
	}
	switch {
	case in.view.Asides[row] != nil:
		return "left out: " + string(in.view.Asides[row].Why), true
	case slices.Contains(in.table.WithoutRaters, rater):
		return "rater left out", true
	case slices.ContainsFunc(in.table.Reversed, isReversed):
		return "reversed", false
	}
	return "", false
}
