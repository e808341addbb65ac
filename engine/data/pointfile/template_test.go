package pointfile

import (
	"reflect"
	"strings"
	"testing"

	"gaborscope/engine/data/face"
)

func TestTemplatesAreWrittenAsWebMorphDoes(t *testing.T) {
	template := Template{
		Points: []face.Point{{X: 10, Y: 20.5}, {X: 30, Y: 20}, {X: 20, Y: 40}},
		Lines:  []Line{{Points: []int{0, 0}}, {Closed: true, Points: []int{0, 1, 2}}},
	}
	const want = "3\n10.00\t20.50\n30.00\t20.00\n20.00\t40.00\n2\n0\n2\n0 0\n1\n3\n0 1 2\n"
	var text strings.Builder
	err := template.Write(&text)
	if err != nil || text.String() != want {
		t.Errorf("wrote %q, %v", text.String(), err)
	}
	if !reflect.DeepEqual(TemplateLines(want), template.Lines) {
		t.Errorf("read back %v", TemplateLines(want))
	}
	for _, damaged := range []string{want[:len(want)-3], strings.Replace(want, "0 1 2", "0 1 3", 1), "x"} {
		if TemplateLines(damaged) != nil {
			t.Errorf("%q has lines", damaged)
		}
	}
}
