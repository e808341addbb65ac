package words

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
	"gaborscope/engine/study/stimuli"
)

func TestNumbersAndListsReadWell(t *testing.T) {
	for _, c := range [][2]string{
		{Whole(1_002_003), "1,002,003"},
		{Count(1, "person"), "1 person"}, {Count(2, "person"), "2 people"}, {Count(0, "face"), "0 faces"},
		{Rounded(12345), "12300"}, {Rounded(0.00099900), "0.000999"}, {Degrees(180.0 / 7), "25.7°"},
		{ThreeFigures(7.401), "7.40"}, {ThreeFigures(0.05), "0.0500"}, {ThreeFigures(99.96), "100"},
		{ThreeFigures(0.00001), "0.00001"}, {ThreeFigures(0), "0"},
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

func TestStimuliAreWarnedOfOnceForEachCause(t *testing.T) {
	r := &stimuli.Result{Amounts: []float64{-100, 0, 100}, IsMeasured: true, Series: []stimuli.Series{
		{Source: 0, Fault: "the head is turned"}, {Source: 1, Clipped: []float64{1, 0, 0}},
		{Source: 2, Fault: "the head is turned"}, {Source: 3, Clipped: []float64{1, 0, 1}},
		{Source: 4, Fault: "the face is covered"},
	}}
	r.Cohort.Files = []string{"a.jpg", "b.jpg", "c.jpg", "d.jpg", "e.jpg"}
	want := []string{
		"Left out 2 photos, such as a.jpg: the head is turned.", "Left out e.jpg: the face is covered.",
		"At −100% and 100%, colours are clipped in 2 photos, such as b.jpg. " + AgainstClipping,
	}
	if got := StimuliCautions(r); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestConfoundsUseTheUsersOwnWords(t *testing.T) {
	cohort := study.Cohort{Spellings: []study.Spelling{{Label: "glasses", Yes: "ja", No: "nein"}}}
	got := Confound(&cohort, study.Confound{
		Label: "face_eth=white", Column: "face_eth", Group: "white", With: "glasses",
		Trait: &study.Trait{Value: "1", Inside: study.Tally{With: 8, Of: 9}, Rest: study.Tally{With: 1, Of: 7}},
	})
	if !strings.HasPrefix(got, "“white” goes with glasses: it is ja for 8 of the 9 photos where face_eth is white") {
		t.Error(got)
	}
}
