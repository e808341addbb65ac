package crops

import (
	"fmt"
	"slices"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
)

func TestHealth(t *testing.T) {
	files := drawnFiles(t, 30, face.DetectionFrame())
	files = append(files, files[0], files[1], files[2], files[3], nil, stripes(70, 100))
	edits := dataset.Edits{}.
		WithSubject([]string{"30.jpg"}, "b").
		WithLabel([]string{"1.jpg"}, "mood", "glad").
		WithLabel([]string{"31.jpg"}, "mood", "sad").
		WithExcluded([]string{"33.jpg"}, true)
	d := folderOf(t, files...).Edited(edits)
	set := load(t, d, Settings{Align: None})
	set.Faces[2].Doubtful = true
	findings, err := Health(t.Context(), d, set)
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprint(f.Face, " ", f))
	}
	want := []string{
		"0 duplicate: the same picture as 30.jpg, across subjects (a and b)",
		"1 duplicate: the same picture as 31.jpg, across conditions (mood is glad and sad)",
		"2 duplicate: the same picture as 32.jpg",
		"2 doubtful eyes: they were hard to find, so check the markers",
		"30 duplicate: the same picture as 0.jpg, across subjects (b and a)",
		"31 duplicate: the same picture as 1.jpg, across conditions (mood is sad and glad)",
		"32 duplicate: the same picture as 2.jpg",
		"34 unreadable: the file is empty",
	}
	if err != nil || len(findings) != len(want)+1 || !slices.Equal(got[:len(want)], want) {
		t.Fatalf("got %v, %v", findings, err)
	}
	last := findings[len(want)]
	if last.Face != 35 || last.Problem.Kind() != FarFromAverage {
		t.Errorf("the stripes gave %v", last)
	}
	if _, err := Health(t.Context(), drawn, set); err == nil {
		t.Error("another dataset's faces were taken")
	}
}
