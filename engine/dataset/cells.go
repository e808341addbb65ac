package dataset

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/table"
)

// cellsByFace gives each face its value in a table's column. Rows that repeat
// throughout, one for each rater, give their mean; other disagreements are unknown.
func (im *importer) cellsByFace(s *sheet, c int, rowsOf [][]int) []string {
	cells, name := s.Column(c), s.Header[c]
	isLabel := s.roles[c] == RoleLabel
	if isLabel && isTicked(cells) {
		im.Import.notef("Column %s of %s has ticks and blanks but never a no, so blank is read as no. Write NA where it is not known.", name, s.file)
		for r, cell := range cells {
			if cell == "" {
				cells[r] = "0"
			}
		}
	}
	for r, cell := range cells {
		// In a file's name NA may be someone's initials, but in a table it marks a gap.
		if s.roles[c] == RoleSubject && isUnknown(cell) {
			cells[r] = ""
		}
	}
	listed, repeated := 0, 0
	for _, rows := range rowsOf {
		listed += min(len(rows), 1)
		if len(rows) > 1 {
			repeated++
		}
	}
	areRatings := isLabel && 2*repeated > listed && newColumn(name, cells, &Report{}).Kind == Number
	values := make([]string, len(rowsOf))
	var disputed []string
	for i, rows := range rowsOf {
		if len(rows) == 1 {
			values[i] = cells[rows[0]]
			continue
		}
		given := slices.CompactFunc(slices.DeleteFunc(pick(cells, rows), isUnknown), sameValue)
		if len(given) == 1 {
			values[i] = given[0]
		} else if len(given) > 1 {
			disputed = append(disputed, im.Faces[i].File)
			if areRatings {
				values[i] = mean(pick(cells, rows))
			}
		}
	}
	switch {
	case len(disputed) == 0 || s.roles[c] == RoleIgnore || s.roles[c] == RoleFile:
	case areRatings:
		im.Import.notef("%s has several rows for each photo, so %s is their mean.", s.file, name)
	default:
		im.Import.notef("Rows of %s disagree about %s for %s (%s), so it is unknown there. Keep one row for each.",
			s.file, name, counted(len(disputed), "photo"), listOf(disputed, 3))
	}
	return values
}

// isTicked reports whether a column holds nothing but yeses and blanks.
func isTicked(cells []string) bool {
	ticks := 0
	for _, cell := range cells {
		if answer, _ := yesOrNo(cell); answer == "1" {
			ticks++
		} else if !isUnknown(cell) {
			return false
		}
	}
	return ticks > 0 && slices.Contains(cells, "")
}

func sameValue(a, b string) bool {
	x, xIsNumber := parseNumber(a)
	y, yIsNumber := parseNumber(b)
	if xIsNumber && yIsNumber {
		return x == y
	}
	p, pIsAnswer := yesOrNo(a)
	q, _ := yesOrNo(b)
	return pIsAnswer && p == q || idKey(a) == idKey(b)
}

// mean is the mean of the cells that are numbers; empty if none is.
func mean(cells []string) string {
	sum, n := 0.0, 0
	for _, cell := range cells {
		if number, ok := parseNumber(cell); ok {
			sum += number
			n++
		}
	}
	if n == 0 {
		return ""
	}
	return formatNumber(rounded(sum / float64(n)))
}

// R puts an X before a header that starts with a digit.
var headerFromR = regexp.MustCompile(`^X(\d)`)

// turned makes a row for each face of a table with a column for each face and a
// row for each rater. It returns nil for any other table.
func (im *importer) turned(s *sheet, links []link) (*sheet, link) {
	const fewestFaces = 3
	name := "rating"
	if slices.ContainsFunc(im.sources, func(old *source) bool { return nameKey(old.name) == name }) {
		name = strings.TrimSuffix(path.Base(s.file), path.Ext(s.file))
	}
	turned := &sheet{Table: &table.Table{Header: []string{"column headers", name}, Sheet: s.Sheet}, file: s.file, roles: []Role{RoleIgnore, RoleLabel}, turned: true}
	var columns []int
	for c, header := range s.Header {
		if s.roles[c] == RoleLabel {
			columns = append(columns, c)
			turned.Rows = append(turned.Rows, []string{headerFromR.ReplaceAllString(header, "$1"), ""})
		}
	}
	var best link
	for _, l := range links {
		if l.target != nil && l.target.role != RoleSubject && !isIdentifying(l.target.values) {
			continue
		}
		if matched, _ := l.distinctMatches(0, turned.Rows); matched > best.score {
			best, best.score = l, matched
		}
	}
	if best.score < fewestFaces || 2*best.score <= len(columns) && best.score < manyValues {
		return nil, link{}
	}
	raters := table.Table{Rows: slices.DeleteFunc(slices.Clone(s.Rows), isSummary)}
	for r, c := range columns {
		turned.Rows[r][1] = mean(raters.Column(c))
	}
	turned.Rows = slices.DeleteFunc(turned.Rows, func(row []string) bool { return row[1] == "" })
	if len(turned.Rows) == 0 {
		return nil, link{}
	}
	im.Import.notef("%s has a column for each face, so %s is the mean of its %s.", s.file, name, counted(len(raters.Rows), "row"))
	return turned, best
}

var summaryWords = setOf("total totals sum mean average avg median sd stdev count summe gesamt mittelwert moyenne")

// isSummary tells a row of totals or means, which people add below their raters.
func isSummary(row []string) bool {
	first := slices.IndexFunc(row, func(cell string) bool { return cell != "" })
	return first >= 0 && summaryWords[strings.TrimSuffix(fold(row[first]), ":")]
}

// manyValues is more than a list of expressions has, whose names may head columns as well as folders.
const manyValues = 12

func isIdentifying(values []string) bool {
	counts := tally(values)
	for value := range counts {
		if !strings.ContainsAny(value, "0123456789") {
			return len(counts) >= manyValues
		}
	}
	return true
}
