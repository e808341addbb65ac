package charts

import (
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
)

// LeftOut lists a table of what each class of a run has lost, or nothing if no photo was left out.
func LeftOut(id string, c study.Cohort) []Item {
	const about = "How many faces of each class could not be used. " +
		"If one class lost far more than another, the result describes only the easier faces of it."
	if len(c.Losses) == 0 {
		return nil
	}
	from, all, unit := source{credit: c.Credit}, c.SpokenLosses(), words.UnitIn(&c)
	return paged(from, id, "Left out", about, all, tableRows, func(losses []study.Loss) View {
		t := figure.Table{Header: []string{"Label", "Class", unit.Heading(), "Left out", "Share", "Used"}}
		for _, l := range losses {
			t.Rows = append(t.Rows, []string{
				l.Label, l.Class, words.Whole(l.Of),
				words.Whole(l.Lost), words.Percent(l.Share()), words.Whole(l.Of - l.Lost),
			})
		}
		return tableView(unit.Heading()+" left out, by class", c.Summary(), t)
	})
}
