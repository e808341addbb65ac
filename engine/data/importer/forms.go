package importer

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// fact is a column that describes the photos, with enough of its cells to tell its form.
type fact struct {
	*source
	cells   []string  // the known ones, one for each photo, from the top down
	numbers []float64 // those of them that are numbers
	levels  int       // different cells
}

// fewestToTell is how many cells it takes before a pattern among them is no chance.
const fewestToTell = 10

// firstRows lists the first row of each key, whether or not the folder has its photo.
// It stays within the first file if that is long enough, since counters start again in the next.
func (in *interpretation) firstRows() (rows []int) {
	const enough = 500
	keys, files := in.matching.keys, in.view.Named(reading.FileName)
	seen := map[int32]bool{0: true}
	for r := 0; r < len(in.Rows) && len(rows) < enough; r++ {
		if len(rows) >= fewestToTell && files.Of[r] != files.Of[r-1] {
			break
		}
		if !seen[keys.Of[r]] && in.view.Asides[r] == nil {
			seen[keys.Of[r]] = true
			rows = append(rows, r)
		}
	}
	return rows
}

func newFact(s *source, cells []string) fact {
	f := fact{source: s, cells: slices.DeleteFunc(cells, cell.IsUnknown)}
	f.levels = len(cell.Tally(f.cells))
	for _, text := range f.cells {
		if number, isNumber := cell.ParseNumber(text); isNumber {
			f.numbers = append(f.numbers, number)
		}
	}
	return f
}

func (f fact) mostly(test func(string) bool) bool { return 2*lists.Count(f.cells, test) > len(f.cells) }

func (f fact) areNumbers() bool { return len(f.numbers) > 0 && 10*len(f.numbers) >= 9*len(f.cells) }

func (f fact) areWhole() bool { return f.areNumbers() && !slices.ContainsFunc(f.numbers, hasFraction) }

func hasFraction(number float64) bool { return number != math.Trunc(number) }

func (f fact) isConstant() bool { return f.levels == 1 && len(f.cells) >= fewestToTell }

// areAllDifferent allows for a few repeats.
func (f fact) areAllDifferent() bool {
	return len(f.cells) >= fewestToTell && 10*f.levels >= 9*len(f.cells)
}

// rises holds of a counter or a clock, and of a score that the table is sorted by.
func (f fact) rises() bool {
	return f.areNumbers() && f.areAllDifferent() && slices.IsSorted(f.numbers)
}

// isSerial reports whether the cells could number so many rows, in any order.
func (f fact) isSerial(rows int) bool {
	return f.areWhole() && f.areAllDifferent() && slices.Max(f.numbers)-slices.Min(f.numbers) < 1.2*float64(rows)
}

var (
	packedCell = regexp.MustCompile(`(?s)^[\[{(].*[,:\s].*[\]})]$|^\{\}$|://`)
	clockCell  = regexp.MustCompile(`(^|[\sT_])\d\d?[:h]\d\d`)
	// stepHeader matches the labels that give each photo a whole number of its own.
	stepHeader = regexp.MustCompile(`(?i)rank|amount|level|step|morph|percent`)
)

// proposeUse sets aside a column that can be no label, unless the user has said how to read its values.
func (in *interpretation) proposeUse(f fact) {
	_, isSaid := in.im.options.Labels[f.name]
	if f.role == reading.RoleLabel && !isSaid {
		f.whyIgnored = in.whyNoLabel(f)
	}
	if f.whyIgnored != "" {
		f.role = reading.RoleIgnore
	}
	in.proposed = append(in.proposed, f)
}

// whyNoLabel names what a column holds, if that is nothing by which faces can be grouped or ordered.
func (in *interpretation) whyNoLabel(f fact) string {
	switch {
	case facsHeader.MatchString(cell.NameKey(f.name)) || f.mostly(isFACSSum):
		return ""
	case in.hasRowNames(f), f.isUnexplained() && f.isSerial(len(in.Rows)) && slices.Min(f.numbers) <= 1:
		return "row numbers"
	case f.mostly(packedCell.MatchString) && !f.areRanges():
		return "lists, records or addresses"
	case f.mostly(clockCell.MatchString):
		return "times of day"
	case f.areAllDifferent() && f.mostly(func(text string) bool { return !isNumber(text) }):
		return "another text for each photo"
	case trials.MayNameRater(f.name) && !in.isInPaths(f.source):
		return "who answered, or an ID"
	case f.saysNothing():
		return "one value"
	}
	return ""
}

// hasRowNames holds of the numbers that R and pandas give the rows.
func (in *interpretation) hasRowNames(f fact) bool {
	return in.stacked.NumbersRows(slices.Index(in.Header, f.name))
}

// areRanges holds of categories such as (25, 32), which are written like lists but come again and again.
func (f fact) areRanges() bool {
	return f.levels > 1 && 2*f.levels <= len(f.cells) && !slices.ContainsFunc(f.cells, func(text string) bool {
		return strings.ContainsAny(text, "{:")
	})
}

// saysNothing spares one value that is a fact of a part of the photos, or that a detector could be tried on.
func (f fact) saysNothing() bool {
	if !f.isConstant() {
		return false
	}
	_, isYesOrNo := cell.YesOrNo(f.cells[0])
	isOfFaces := isYesOrNo || namesScore(f.name) || traitHeader.MatchString(cell.NameKey(f.name))
	return !isOfFaces && len(cell.Examples(f.values)) == 1 && !slices.Contains(f.values, "")
}

func isFACSSum(text string) bool {
	_, isCode := parseFACS(text)
	return isCode && isSum(text)
}

func isNumber(text string) bool {
	_, is := cell.ParseNumber(text)
	return is
}

// isInPaths reports whether the photos' own names or folders bear a column out.
func (in *interpretation) isInPaths(s *source) bool {
	filled, named := 0, 0
	for i, value := range s.values {
		if value != "" {
			filled++
		}
		if len(value) > 2 && strings.Contains(strings.ToLower(in.im.Faces[i].File), strings.ToLower(value)) {
			named++
		}
	}
	groupsAlike := func(own *source) bool {
		return !own.isFromTable() && len(cell.Examples(s.values)) > 1 && s.repeats() &&
			!slices.Contains(own.values, "") && sameGroups(own.values, s.values)
	}
	return 10*named >= 9*filled || slices.ContainsFunc(in.im.sources, s.isEchoedBy) ||
		slices.ContainsFunc(in.im.sources, groupsAlike)
}
