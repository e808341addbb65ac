package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// sampleRows is how far down the delimiter and the header are looked for.
const sampleRows = 60

// headerRow passes over titles and remarks, which fill fewer cells than the rows below them.
func headerRow(rows [][]string) int {
	rows = rows[:min(len(rows), sampleRows)]
	counts := make([]int, len(rows))
	for r, row := range rows {
		counts[r] = filled(row)
	}
	usual := slices.Sorted(slices.Values(counts))[len(counts)/2]
	for r, n := range counts {
		widerNamesBelow := r+1 < len(rows) && counts[r+1] > n && startsWithNames(rows[r+1:])
		lacksOnlyFirst := rows[r][0] == "" && n == len(rows[r])-1 // as R and pandas write it
		if n >= 2 && 2*n >= usual && (lacksOnlyFirst || !widerNamesBelow) {
			return r
		}
	}
	return 0
}

// allNames reports whether a row has no number and no file name, as a header has none.
func allNames(row []string) bool {
	return !slices.ContainsFunc(row, func(cell string) bool {
		return cell != "" && (unicode.IsDigit(rune(cell[0])) || strings.Contains(cell, "."))
	})
}

// header is the names of the columns, which stood in the rows from top to bottom.
type header struct {
	names       []string
	own         []string // the lowest name of each column
	top, bottom int
}

// findHeader takes rows of one width, and the first few again with their merged cells spread sideways.
func findHeader(rows, spread [][]string) header {
	const mostRowsAbove = 2
	main := headerRow(rows)
	for top := max(0, main-mostRowsAbove); ; top++ {
		h := header{names: spread[top], own: spread[top], top: top, bottom: top}
		for h.bottom+2 < len(spread) {
			isMerged := !slices.Equal(rows[h.bottom], spread[h.bottom])
			groups := h.groupsOver(spread[h.bottom+1:], isMerged)
			if groups == nil {
				break
			}
			h = h.over(groups, spread[h.bottom+1])
		}
		if h.bottom >= main {
			return h
		}
	}
}

// groupsOver returns the name that stands over each cell of the first of rows, or nil if that row is no part
// of this header. The sign of a header in two rows is a name that spans several others.
func (h header) groupsOver(rows [][]string, isMerged bool) []string {
	lower, below := rows[0], rows[1]
	if h.bottom > h.top && onlyFillsGaps(h.names, lower) {
		return h.names // pandas names the first column in a row of its own
	}
	groups := slices.Clone(h.names)
	for c := 1; c < len(groups) && !isMerged; c++ {
		if groups[c] == "" && lower[c] != "" && lower[c-1] != "" {
			groups[c] = groups[c-1]
		}
	}
	spans, singles := countGroups(groups, lower)
	// No row of data leaves the first column to the row above and then hands it on to the row below.
	sharesFirst := (lower[0] == "" || lower[0] == groups[0]) && below[0] != ""
	isOverNames := startsWithNames(rows)
	var isHeader bool
	switch {
	case spans == 0:
	case sharesFirst:
		isHeader = isOverNames || singles == 0
	case !isOverNames:
	case groups[0] == "":
		isHeader = isMerged || singles == 0 && (spans > 1 || hasTwins(lower))
	default: // a row that starts in the first column is a title, unless the names below need it to differ
		isHeader = spans > 1 && hasTwins(lower)
	}
	if !isHeader {
		return nil
	}
	return groups
}

// countGroups counts the upper names that stand over several different names, and those over just one.
func countGroups(groups, lower []string) (spans, singles int) {
	for start, end := 0, 0; start < len(groups); start = end {
		for end < len(groups) && groups[end] == groups[start] {
			end++
		}
		switch {
		case groups[start] == "" || lower[start] == "" || lower[start] == groups[start]:
		case lower[end-1] != lower[start]:
			spans++
		default:
			singles++
		}
	}
	return spans, singles
}

// over adds a row to the header.
func (h header) over(groups, lower []string) header {
	joined := header{top: h.top, bottom: h.bottom + 1}
	for c, name := range lower {
		joined.own = append(joined.own, cmp.Or(name, h.own[c]))
		if name == h.own[c] {
			name = "" // merged downwards
		}
		joined.names = append(joined.names, strings.TrimSpace(groups[c]+" "+name))
	}
	return joined
}

func onlyFillsGaps(names, lower []string) bool {
	for c, name := range names {
		if name != "" && lower[c] != "" {
			return false
		}
	}
	return allNames(lower)
}

// startsWithNames tells a row of names from a row of data, whose values come again below it.
func startsWithNames(rows [][]string) bool {
	for _, below := range rows[1:] {
		if slices.Equal(below, rows[0]) {
			continue
		}
		for c, cell := range rows[0] {
			if c > 0 && cell != "" && cell == below[c] {
				return false
			}
		}
	}
	return allNames(rows[0])
}

func hasTwins(names []string) bool {
	different := slices.Compact(slices.Sorted(slices.Values(names)))
	return filled(different) < filled(names)
}
