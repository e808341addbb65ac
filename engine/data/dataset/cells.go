package dataset

import "slices"

// cellsByFace gives each face its value in a table's column, which is unknown where its rows disagree.
// The reading is nil unless the column has codes for a missing value.
func (im *importer) cellsByFace(s *sheet, c int, rowsOf [][]int) ([]string, *Reading) {
	cells, name := s.Column(c), s.Header[c]
	var reading *Reading
	switch s.roles[c] {
	case RoleLabel:
		reading = im.cleanLabels(s, name, cells)
	case RoleSubject: // in a file's name NA may be someone's initials, but in a table it marks a gap
		replace(cells, isUnknown, "")
	}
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
		}
	}
	if len(disputed) > 0 && s.roles[c] != RoleIgnore && s.roles[c] != RoleFile {
		im.Import.notef("Rows of %s disagree about %s for %s (%s), so it is unknown there. Keep one row for each.",
			s.file, name, counted(len(disputed), "photo"), listOf(disputed, 3))
	}
	return values, reading
}

// cleanLabels rewrites a column's anchors, missing codes and unticked cells.
func (im *importer) cleanLabels(s *sheet, name string, cells []string) *Reading {
	if isTicked(cells) {
		im.Import.notef("Column %s of %s has ticks and blanks but never a no, so blank is read as no. "+
			"Write NA where it is not known.", name, s.file)
		replace(cells, func(cell string) bool { return cell == "" }, "0")
		return nil
	}
	counts := tally(cells)
	reading := &Reading{Label: name, Source: s.file}
	spellings := reading.cleanSpellings(counts, im.options.Labels[name])
	for r, cell := range cells {
		cells[r] = spellings[cell]
	}
	if reading.Omissions == nil {
		return nil
	}
	return reading
}

func replace(cells []string, test func(string) bool, with string) {
	for r, cell := range cells {
		if test(cell) {
			cells[r] = with
		}
	}
}

// isTicked reports whether a column holds nothing but yeses and blanks.
func isTicked(cells []string) bool {
	ticks := 0
	for _, cell := range cells {
		answer, _ := yesOrNo(cell)
		if answer == "1" {
			ticks++
		} else if !isUnknown(cell) {
			return false
		}
	}
	return ticks > 0 && slices.Contains(cells, "")
}

func sameValue(a, b string) bool {
	if a == b {
		return true
	}
	x, xIsNumber := parseNumber(a)
	y, yIsNumber := parseNumber(b)
	if xIsNumber && yIsNumber {
		return x == y
	}
	p, pIsAnswer := yesOrNo(a)
	q, _ := yesOrNo(b)
	return pIsAnswer && p == q || idKey(a) == idKey(b)
}
