package pointfile

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"gaborscope/engine/data/face"
)

// Template is all of a .tem file, the format of WebMorph and Psychomorph. Its first two points are the pupils.
type Template struct {
	Points []face.Point
	Lines  []Line
}

// Line is a stroke through some of a template's points.
type Line struct {
	Closed bool
	Points []int
}

// TemplateLines returns the lines of a .tem file, or none if they are damaged.
func TemplateLines(text string) []Line {
	fields := strings.Fields(text)
	points, err := countedPoints(fields)
	if err != nil {
		return nil
	}
	fields = fields[1+2*len(points):]
	damaged := false
	next := func(limit int) int {
		if len(fields) == 0 {
			damaged = true
			return 0
		}
		number, err := strconv.Atoi(fields[0])
		fields = fields[1:]
		if err != nil || number < 0 || number > limit {
			damaged = true
			return 0
		}
		return number
	}
	lines := make([]Line, next(len(fields)))
	for i := range lines {
		lines[i].Closed = next(1) == 1
		for range next(len(fields)) {
			lines[i].Points = append(lines[i].Points, next(len(points)-1))
		}
	}
	if damaged {
		return nil
	}
	return lines
}

// Write writes the template as a .tem file.
func (t Template) Write(w io.Writer) error {
	var text bytes.Buffer
	fmt.Fprintln(&text, len(t.Points))
	for _, p := range t.Points {
		fmt.Fprintf(&text, "%.2f\t%.2f\n", p.X, p.Y)
	}
	fmt.Fprintln(&text, len(t.Lines))
	for _, line := range t.Lines {
		closed := 0
		if line.Closed {
			closed = 1
		}
		fmt.Fprintf(&text, "%d\n%d\n%s\n", closed, len(line.Points), strings.Trim(fmt.Sprint(line.Points), "[]"))
	}
	_, err := text.WriteTo(w)
	return err
}
