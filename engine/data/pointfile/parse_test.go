package pointfile

import (
	"math"
	"strings"
	"testing"

	"gaborscope/engine/data/face"
)

var pupils = face.Eyes{Left: face.Point{X: 100, Y: 50}, Right: face.Point{X: 160, Y: 52}}

var outline68 = strings.Repeat("5 5\n", 36) +
	strings.Repeat("98 49\n102 51\n", 3) + strings.Repeat("158 52\n162 52\n", 3) + // the eyes
	strings.Repeat("130 115\n", 20)

var samples = map[string]string{
	"tem":       "3\r\n100.0\t50.0\r\n160,0\t52,0\r\n7\t8\r\n44\r\n0\r\n2\r\n0 0\r\n",
	"eye":       "#LX\tLY\tRX\tRY\n160\t52\t100\t50\n",
	"gnd":       "left_eye_coords= 160 52\nright_eye_coords= 100 50\nnose_tip_coords=\n",
	"pts":       "version: 1\nn_points:  68\n{\n" + outline68 + "}\n",
	"landmarks": outline68,
}

func TestEveryFormatGivesThePupils(t *testing.T) {
	for _, format := range Formats() {
		marks, err := format.Parse(samples[format.Name])
		if err != nil || marks.Eyes != pupils {
			t.Errorf("%s: got %v, %v", format.Name, marks.Eyes, err)
		}
		for _, damaged := range []string{"", "999999999999\n1 2", "n_points: 68\n{\n1 2\n", "2\nNaN 1\n2 3"} {
			if _, err := format.Parse(damaged); err == nil {
				t.Errorf("%s took %q", format.Name, damaged)
			}
		}
	}
}

func TestUnfamiliarSchemeGivesNoEyes(t *testing.T) {
	marks, err := parsePts("n_points: 3\n{\n1 2\n30 4\n5 6\n}")
	if err != nil || marks.Eyes.Known() || len(marks.Points) != 3 {
		t.Errorf("got %v, %v", marks, err)
	}
}

func TestSpanOfTurnedFaces(t *testing.T) {
	points := []face.Point{{X: 100, Y: 50}, {X: 140, Y: 50}, {X: 1, Y: 1}, {X: 120, Y: 120}, {X: 150, Y: 120}}
	turned := FromPoints(points).Eyes
	if math.Abs(turned.Span-63) > 1e-9 {
		t.Errorf("from the mouth: %v", turned.Span)
	}
	turned.Span = 0
	for yaw, want := range map[float64]float64{0: 0, 5: 0, -60: 80, 90: 0} {
		got := Turned(turned, yaw).Span
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("yaw %v: got %v, want %v", yaw, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range Formats() {
			marks, _ := format.Parse(text)
			e := marks.Eyes
			if e.Left.X > e.Right.X || math.IsNaN(e.Span+e.Left.Y) || math.IsInf(e.Span, 0) {
				t.Errorf("%s gave %v", format.Name, e)
			}
		}
	})
}
