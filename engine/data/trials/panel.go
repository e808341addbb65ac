package trials

import (
	"cmp"
	"regexp"
	"slices"
)

var panelHeader = regexp.MustCompile(`(?i)^(?:(.*?)[ _.-])??` +
	`((?:` + raterWords + `|participant)(?:[ _.]?\d+|[ _.][a-z])|(?:r|pp)\d+|p\d\d+)(?:[ _.-](.*))?$`)

// FromPanel reads the columns of a table with a row for each item that are headed by a rater, as rater1
// and trust_rater2 are. It returns nil if there are none.
func FromPanel(t *Table, items []int, decided []Use) *Log {
	var panel []int
	var raters, questions []string
	sizes := map[string]int{}
	for c, header := range t.Header {
		parts := panelHeader.FindStringSubmatch(header)
		if parts == nil || decided[c] != Undecided {
			continue
		}
		question := cmp.Or(words(parts[1], parts[3]), usualName)
		panel = append(panel, c)
		raters = append(raters, parts[2])
		questions = append(questions, question)
		sizes[question]++
	}
	log := &Log{Uses: slices.Repeat([]Use{AboutItem}, len(t.Header))}
	var raterOf []int
	log.Raters, raterOf = numbered(raters)
	for i, c := range panel {
		if sizes[questions[i]] < 2 {
			continue
		}
		log.Uses[c] = Bookkeeping
		q := log.question(questions[i])
		for r, item := range items {
			if item != NoItem {
				q.add(t.Rows[r][c], item, raterOf[i], Counts)
			}
		}
	}
	if log.Questions == nil {
		return nil
	}
	return log
}
