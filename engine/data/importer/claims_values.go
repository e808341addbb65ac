package importer

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

func (f fact) String() string {
	if f.areNumbers() && f.levels > 3 {
		return fmt.Sprintf("%s (%s to %s)", f.name, rounded(slices.Min(f.numbers)), rounded(slices.Max(f.numbers)))
	}
	values := firstValues(slices.Values(f.cells))
	return fmt.Sprintf("%s (%s)", f.name, examplesOf(slices.SortedFunc(slices.Values(values), dataset.Compare)))
}

// claimNumbers is borne out if what is read as numbers is amounts, written one way, and nothing else is numbers.
func (in *interpretation) claimNumbers(facts []fact) (open []claim) {
	votes := in.votes(facts)
	for _, f := range facts {
		choices := in.im.options.Label(f.name)
		if choices.Kind != "" || choices.Means != nil || choices.Scale != nil || choices.Ranges != nil {
			continue
		}
		is := func(kind dataset.Kind) bool {
			return in.im.labelOf(&source{name: f.name, values: f.cells}, &dataset.Report{}).Kind == kind
		}
		c := claim{sign: signAmounts + f.name, example: f.String(), label: f.name}
		switch {
		case len(f.cells) < fewestToTell || facsHeader.MatchString(cell.NameKey(f.name)):
			continue
		case f.mayBeCodes() && !slices.Contains(votes, f.name) && is(dataset.Number):
			c.unshown = "The numbers of %s are taken for amounts, but may stand for categories."
			c.no = remedy{verb: "make categories of", name: f.name, label: asKind(reading.Categories)}
		case f.jumps() && is(dataset.Number):
			c.unshown = "Some numbers of %s are many times the rest, as when a decimal mark is lost."
			c.no = dropping(f.name)
		case f.isPartlyNumbers() && is(dataset.Category):
			c.unshown = "%s is partly numbers and partly words, and all are taken for categories."
			c.no = remedy{verb: "use only the numbers in", name: f.name, label: asKind(reading.Numbers)}
		default:
			continue
		}
		open = append(open, c)
	}
	return open
}

// claimMeasures is about numbers that nothing explains, and that rise, could number the rows, or are large and whole.
func (in *interpretation) claimMeasures() (open []claim) {
	const large = 250 // more than a height in centimetres
	for _, f := range in.proposed {
		isLarge := f.areWhole() && f.areAllDifferent() && f.top() > large
		if f.role == reading.RoleLabel && f.isUnexplained() && (f.rises() || f.isSerial(len(in.Rows)) || isLarge) {
			open = append(open, claim{sign: signAboutFace + f.name, example: f.String(), label: f.name,
				no:      dropping(f.name),
				unshown: "These would be measures of each face, but may be counters, times, positions or IDs: %s."})
		}
	}
	return open
}

// mayBeCodes holds of a few whole numbers that nothing explains, unless they are round, as angles and per cents are.
func (f fact) mayBeCodes() bool {
	if !f.isUnexplained() || !f.areWhole() || f.levels < 2 || 2*f.levels > len(f.cells) || slices.Min(f.numbers) < 0 {
		return false
	}
	return f.levels <= mostCodes && slices.ContainsFunc(f.numbers, isUneven) || codeHeader.MatchString(f.name)
}

func isUneven(number float64) bool { return math.Mod(number, 5) != 0 }

var codeHeader = regexp.MustCompile(`(?i)(id|idx|index|code|label|class|type)$`)

func (f fact) jumps() bool {
	sizes := slices.Compact(slices.Sorted(slices.Values(lists.Map(f.numbers, math.Abs))))
	for i := fewestOnScale; i < len(sizes); i++ {
		if sizes[i-1] < 1 || sizes[i] <= 20*sizes[i-1] {
			continue
		}
		if sizes[i] > 100*sizes[i-1] || slices.ContainsFunc(f.cells, cell.DoubtfulNumber.MatchString) { // 950 and 9,500
			return true
		}
	}
	return false
}

func (f fact) isPartlyNumbers() bool {
	return !f.areNumbers() && 2*len(f.numbers) > len(f.cells) &&
		len(slices.Compact(slices.Sorted(slices.Values(f.numbers)))) > fewestOnScale &&
		!slices.ContainsFunc(f.cells, cell.PaddedCode.MatchString) && !slices.ContainsFunc(f.cells, isSum)
}

// votes names the columns of small whole numbers if they add up to the same in most rows, as raters' votes do.
func (in *interpretation) votes(facts []fact) []string {
	counts := lists.Keep(facts, func(f fact) bool { return f.areWhole() && slices.Min(f.numbers) == 0 })
	sums := make([]float64, len(in.im.Faces))
	for _, f := range counts {
		for i, value := range f.values {
			sums[i] += numberOf(value)
		}
	}
	sums = slices.DeleteFunc(sums, func(sum float64) bool { return sum == 0 })
	slices.Sort(sums)
	if len(counts) < 3 || len(sums) < fewestToTell || sums[len(sums)/10] != sums[len(sums)*9/10] {
		return nil
	}
	return lists.Map(counts, func(f fact) string { return f.name })
}

// claimOneScale is about like files with other photos in each, whose columns are read as one.
// It is borne out unless their names speak of different traits, or their numbers are of different sizes.
func (in *interpretation) claimOneScale(facts []fact) (open []claim) {
	if len(in.parts) < 2 {
		return nil
	}
	files := in.view.Named(reading.FileName)
	traits := in.stacked.Named(trials.FileTrait)
	for _, f := range facts {
		tops, cells := map[int32]float64{}, map[int32]int{}
		for _, r := range in.countedRows() {
			if number, isNumber := cell.ParseNumber(f.values[in.items[r]]); isNumber {
				tops[files.Of[r]] = max(tops[files.Of[r]], math.Abs(number))
				cells[files.Of[r]]++
			}
		}
		maps.DeleteFunc(tops, func(file int32, top float64) bool { return cells[file] < fewestToTell || top == 0 })
		sizes := slices.Sorted(maps.Values(tops))
		isNamed := trials.Trait(f.name) != "" || ageHeader.MatchString(f.name)
		isOfTraits := traits != nil && traits.Filled() > 1 && !isNamed
		if len(sizes) < 2 || !isOfTraits && sizes[len(sizes)-1] < 5*sizes[0] {
			continue
		}
		apart := remedy{verb: "make a label for each file of", name: f.name, table: func(t *reading.Table) {
			*t = t.Answering(reading.Answer{Column: f.name})
			t.Question = []string{reading.FileName}
		}}
		open = append(open, claim{sign: "one scale in " + f.name, example: f.String(), label: f.name, no: apart,
			unshown: "The files may hold different questions or scales in %s, which is read as one label."})
	}
	return open
}

// claimSameAsEarlier is about a column that an earlier table has too, and that is merged with it.
// It is borne out if the two mostly agree, or if the user has put the earlier one first.
func (in *interpretation) claimSameAsEarlier(facts []fact) (open []claim) {
	for _, f := range facts {
		at := in.im.sourceIndex(f.name)
		if at < 0 || in.im.options.Table != "" {
			continue
		}
		earlier := in.im.sources[at]
		if !earlier.isFromTable() || labelsName.MatchString(earlier.origin) {
			continue
		}
		both, differing := 0, 0
		for i, value := range f.values {
			if value != "" && earlier.values[i] != "" {
				both++
				if !sameValue(value, earlier.values[i]) {
					differing++
				}
			}
		}
		if differing < 3 || 5*differing < both {
			continue
		}
		apart := remedy{verb: "make another label of", name: f.name, table: func(t *reading.Table) {
			*t = t.Answering(reading.Answer{Column: f.name})
		}}
		open = append(open, claim{sign: "overruled in " + f.name, example: f.name + " in " + earlier.origin,
			label: f.name, no: apart,
			unshown: "An earlier table has the same column with other values, and would overrule this one: %s."})
	}
	return open
}
