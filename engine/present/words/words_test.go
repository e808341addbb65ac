package words

import (
	"math"
	"testing"

	"gaborscope/engine/numeric/eval"
)

func TestNumbersAndListsReadWell(t *testing.T) {
	for _, c := range [][2]string{
		{Whole(1_002_003), "1,002,003"},
		{Count(1, "person"), "1 person"}, {Count(2, "person"), "2 people"}, {Count(0, "face"), "0 faces"},
		{Rounded(12345), "12300"}, {Rounded(0.00099900), "0.000999"}, {Degrees(180.0 / 7), "25.7°"},
		{Bytes(999_700), "1 MB"}, {Bytes(2.193e9), "2.19 GB"}, {Percent(math.NaN()), Absent},
		{Estimate(0.186, eval.Interval{Low: 0.15, High: 0.221}), "18.6% (95% interval 15.0–22.1%)"},
		{List(nil), ""}, {List([]string{"a"}), "a"}, {List([]string{"a", "b", "c"}), "a, b and c"},
		{Paragraph("A.", "", "B."), "A. B."},
		{Question("smiling", "1", "0"), "smiling"}, {Question("sex", "1", "2"), "sex (1 against 2)"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
