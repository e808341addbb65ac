package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/sys/lists"
)

// Absent stands for a value that was not measured.
const Absent = "–"

// Percent writes a fraction as a percentage with one decimal.
func Percent(rate float64) string {
	if math.IsNaN(rate) {
		return Absent
	}
	return fmt.Sprintf("%.1f%%", 100*rate)
}

// Range writes an interval of fractions as percentages.
func Range(i eval.Interval) string {
	if math.IsNaN(i.Low) {
		return Absent
	}
	return fmt.Sprintf("%.1f–%.1f%%", 100*i.Low, 100*i.High)
}

// Estimate writes a rate with its interval, if it has one.
func Estimate(rate float64, i eval.Interval) string {
	if math.IsNaN(i.Low) {
		return Percent(rate)
	}
	return fmt.Sprintf("%s (95%% interval %s)", Percent(rate), Range(i))
}

// Rounded writes a number to three significant figures, with no exponent.
func Rounded(number float64) string {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 3, 64), 64)
	return strconv.FormatFloat(short, 'f', -1, 64)
}

// ThreeFigures is Rounded with its last zeros, so that 7.40 is seen to be as exact as 7.41 beside it.
func ThreeFigures(number float64) string {
	if size := math.Abs(number); size < 1e-4 || size >= 99.95 { // the format would give an exponent, or end in a point
		return Rounded(number)
	}
	return fmt.Sprintf("%#.3g", number)
}

// Degrees writes an angle to a tenth of a degree.
func Degrees(angle float64) string { return fmt.Sprintf("%g°", math.Round(10*angle)/10) }

// Whole writes a count with commas between the thousands.
func Whole(n int) string { return humanize.Comma(int64(n)) }

// Count writes a number of things, given their name in the singular.
func Count(n int, thing string) string {
	switch {
	case n == 1:
	case thing == "person":
		thing = "people"
	default:
		thing += "s"
	}
	return Whole(n) + " " + thing
}

// Bytes writes an amount of memory in decimal units.
func Bytes(size float64) string {
	units := []string{"bytes", "kB", "MB", "GB", "TB", "PB"}
	for size >= 999.5 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return Rounded(size) + " " + units[0]
}

// List joins names as "a, b and c".
func List(names []string) string {
	last := len(names) - 1
	if last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Each names every member of a list.
func Each[T any](members []T, name func(T) string) []string { return lists.Map(members, name) }

// Paragraph joins the sentences that are not empty.
func Paragraph(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(sentences), func(s string) bool { return s == "" }), " ")
}

// Text joins paragraphs, of which some may be empty.
func Text(paragraphs ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(paragraphs), func(s string) bool { return s == "" }), "\n\n")
}

// Capital gives one of the program's own phrases a capital letter.
func Capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

// If returns a text only where it applies.
func If(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// AtMost keeps the first few of a list, and puts the number of the rest, in a format, in their place.
func AtMost(items []string, most int, restFormat string) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf(restFormat, len(items)-most))
}
