package published

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/data/table"
)

var ferEmotions = codes{
	"0": "angry", "1": "disgust", "2": "fear", "3": "happy", "4": "sad", "5": "surprise", "6": "neutral",
}

func headerIndex(t *table.Table, name string) int {
	return slices.IndexFunc(t.Header, func(header string) bool { return strings.EqualFold(header, name) })
}

// HoldsPixels reports whether a table keeps its images in a column, as FER2013 does.
func HoldsPixels(t *table.Table) bool {
	c := headerIndex(t, "pixels")
	return c >= 0 && len(t.Rows) > 0 && strings.Count(t.Rows[len(t.Rows)/2][c], " ") > 2
}

// FromPixels makes a photo of each row of a table for which HoldsPixels is true.
func FromPixels(t *table.Table) *Set {
	s := &Set{Name: "FER2013", Aligned: true, Photos: make([]Photo, len(t.Rows))}
	pixels := headerIndex(t, "pixels")
	var damaged []string
	for r, row := range t.Rows {
		p := Photo{File: fmt.Sprintf("row%d", r+1), Pixels: squarePGM(row[pixels])}
		if p.Pixels == nil {
			p.dropped = true
			damaged = append(damaged, "row "+strconv.Itoa(r+1))
		}
		s.Photos[r] = p
	}
	for c, name := range t.Header {
		if c == pixels || name == "" {
			continue
		}
		values := t.Column(c)
		for r, value := range values {
			word, ok := ferEmotions[strings.TrimSuffix(value, ".0")]
			if ok && strings.EqualFold(name, "emotion") {
				values[r] = word
			}
		}
		s.column(name).Values = values
	}
	s.noteSkipped("rows whose pixels do not make a square grey image", damaged)
	s.removeDropped()
	return s
}

// squarePGM turns grey values from 0 to 255 into a PGM image; nil if they are anything else.
func squarePGM(text string) []byte {
	var pixels []byte
	for field := range strings.FieldsSeq(text) {
		value, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return nil
		}
		pixels = append(pixels, byte(value))
	}
	side := int(math.Sqrt(float64(len(pixels))))
	if side == 0 || side*side != len(pixels) {
		return nil
	}
	return append(fmt.Appendf(nil, "P5\n%d %d\n255\n", side, side), pixels...)
}
