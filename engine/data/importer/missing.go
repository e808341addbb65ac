package importer

import (
	"maps"
	"math"
	"regexp"
	"slices"

	"gaborscope/engine/sys/lists"
)

// The numbers that people and SPSS write for a missing answer. The long ones may have either sign.
var (
	longCodes  = []float64{66, 77, 88, 97, 98, 99, 666, 777, 888, 997, 998, 999, 8888, 9998, 9999, 99999}
	shortCodes = []float64{-9, -8, -7, -1, 9}
)

var ageHeader = regexp.MustCompile(`(?i)(^|[^a-z]|face)(age|alter|edad|years)([^a-z]|$)`)

// scale is the range of a column's numbers.
type scale struct {
	low, high float64
	counts    map[float64]int
	cells     int
}

// scaleWithout reports false if fewer than two different numbers remain.
func scaleWithout(counts map[float64]int, isCode func(float64) bool) (scale, bool) {
	s := scale{low: math.Inf(1), high: math.Inf(-1), counts: maps.Clone(counts)}
	maps.DeleteFunc(s.counts, func(number float64, _ int) bool { return isCode(number) })
	for number, n := range s.counts {
		s.low = min(s.low, number)
		s.high = max(s.high, number)
		s.cells += n
	}
	return s, len(s.counts) > 1
}

// missingCodes finds the customary codes that lie apart from a column's other numbers. Those far
// off its scale are true; those that may well be real are false.
func missingCodes(label string, counts map[float64]int) map[float64]bool {
	codes := map[float64]bool{}
	isLong := func(number float64) bool { return slices.Contains(longCodes, math.Abs(number)) }
	isShort := func(number float64) bool { return slices.Contains(shortCodes, number) }
	type judge func(scale, float64) (suspect, certain bool)
	find := func(isCode func(float64) bool, verdict judge) {
		s, ok := scaleWithout(counts, func(number float64) bool { return isCode(number) || codes[number] })
		for number := range counts {
			if !ok || !isCode(number) {
				continue
			}
			suspect, certain := verdict(s, number)
			isAge := ageHeader.MatchString(label) && number > 0 && number < 120
			if suspect || certain {
				codes[number] = certain && !isAge
			}
		}
	}
	find(isLong, scale.judgeLong)
	find(isShort, scale.judgeShort)
	return codes
}

func (s scale) judgeLong(code float64) (suspect, certain bool) {
	reach := max(-s.low, s.high)
	isFar := math.Abs(code) > 4*reach
	suspect = math.Abs(code) >= 97 && math.Abs(code) > 1.5*reach
	certain = isFar || code < 0 && s.low >= 0
	return suspect, certain
}

// judgeShort needs more evidence, since -1 and 9 are points of common scales.
func (s scale) judgeShort(code float64) (suspect, certain bool) {
	if code < 0 {
		isApart := s.low >= 0 && (code < -1 || s.low >= 1 && s.high > 2)
		isAmidYesAndNo := code == -1 && s.low == 0 && s.high == 1
		return isApart || isAmidYesAndNo, isApart && (-code > s.high || s.low >= 1 && s.high >= 5)
	}
	if s.low < 0 || s.high > 7 || s.high != math.Trunc(s.high) {
		return false, false
	}
	// A scale that went up to 9 would not stop short at a well-used 5 or 7.
	return true, s.high <= 2 || s.high <= 5 && s.cells >= 20 || s.counts[s.high] >= 15
}

// fewestOnScale is how many other numbers it takes to tell that one lies apart.
const fewestOnScale = 4

// strayNumber finds a whole number at either end that is apart from the rest: by half of their range if it comes
// again and they have fractions, by more than their range among raters' answers, and otherwise by ten times that.
// In a sheet, a 0 below numbers from 1 needs less, since it is written for what is not known.
func strayNumber(counts map[float64]int, areAnswers bool) (stray float64, rest scale, isFound bool) {
	if len(counts) <= fewestOnScale {
		return 0, rest, false
	}
	numbers := slices.Sorted(maps.Keys(counts))
	fractions := lists.Count(numbers, hasFraction)
	for _, end := range []float64{numbers[0], numbers[len(numbers)-1]} {
		if hasFraction(end) {
			continue
		}
		rest, _ = scaleWithout(counts, func(number float64) bool { return number == end })
		gap := max(rest.low-end, end-rest.high) / (rest.high - rest.low)
		isAmidFractions := 2*fractions > len(numbers) && counts[end] > 1 && 2*counts[end] < rest.cells && end != 0 &&
			end != 1
		isGap := !areAnswers && end == 0 && rest.low >= 1 && (gap > 1 || 2*fractions > len(numbers) && counts[end] > 1)
		if gap > 10 || isGap || areAnswers && gap > 1.5 || isAmidFractions && gap > 0.5 {
			return end, rest, true
		}
	}
	return 0, rest, false
}
