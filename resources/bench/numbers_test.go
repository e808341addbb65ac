package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDisagreementsAreCaught(t *testing.T) {
	folder := t.TempDir()
	written := `{"results": [
		{"label": "smiling", "features": "raw", "eer": 0.2},
		{"label": "smiling", "features": "8x8", "eer": 0.1}]}`
	if err := os.WriteFile(filepath.Join(folder, "results.json"), []byte(written), 0o600); err != nil {
		t.Fatal(err)
	}
	study := workloads[0]
	ours, err := study.ours(folder)
	if err != nil {
		t.Fatal(err)
	}
	for printed, want := range map[string]string{
		`{"0": {"smiling": 0.201}, "8": {"smiling": 0.1}}`: "",
		`{"0": {"smiling": 0.2}, "8": {"smiling": 0.12}}`:  "smiling 8x8 differs",
		`{"0": {"smiling": 0.2, "female": 0}}`:             "female raw differs",
		`{}`:                                               "no numbers",
	} {
		theirs, err := study.theirs([]byte(printed))
		if err != nil {
			t.Fatal(err)
		}
		err = outcome{study, []trial{{numbers: ours}}, []trial{{numbers: theirs}}}.disagreement()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", printed, err, want)
		}
	}
}

func TestSummary(t *testing.T) {
	got := summarise([]trial{{seconds: 9, megabytes: 1}, {seconds: 1, megabytes: 7}, {seconds: 2}, {seconds: 4}})
	want := (summary{median: 3, fastest: 1, slowest: 9, megabytes: 7})
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
