package importer

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/table"
	"gaborscope/engine/sys/lists"
)

const sharedCases = "../../../../shared/cases/"

// replying opens a folder, and settles each doubt in turn with the first reply that has the next of these texts.
// It stores and restores the choices as a project does.
func replying(t *testing.T, root string, texts ...string) *dataset.Dataset {
	t.Helper()
	var o Options
	for _, text := range texts {
		d := open(t, root, o)
		doubts := d.Import.Doubts()
		if len(doubts) == 0 {
			t.Fatalf("nothing is asked, where %q would be the reply; notes: %q", text, d.Import.Notes)
		}
		at := slices.IndexFunc(doubts[0].Replies, func(r reading.Reply) bool { return strings.Contains(r.Text, text) })
		if at < 0 {
			t.Fatalf("no reply %q to %q among %q", text, doubts[0].Text,
				lists.Map(doubts[0].Replies, func(r reading.Reply) string { return r.Text }))
		}
		stored, err := json.Marshal(doubts[0].Replies[at].Change.Over(o))
		must(t, err)
		o = Options{}
		must(t, json.Unmarshal(stored, &o))
	}
	d := open(t, root, o)
	for _, doubt := range d.Import.Doubts() {
		t.Errorf("still asked: %s", doubt.Text)
	}
	return d
}

// wrongLabels compares the labels, whatever their names, with a table of the right values.
func wrongLabels(t *testing.T, d *dataset.Dataset, expected string) (lacking []string) {
	want, err := table.Read(expected)
	must(t, err)
	for c := 1; c < len(want.Header); c++ {
		isRight := func(column dataset.Column) bool {
			return !slices.ContainsFunc(want.Rows, func(row []string) bool {
				face, _ := d.Find(row[0])
				x, isNumber := cell.ParseNumber(row[c])
				y, isAlsoNumber := cell.ParseNumber(column.Values[face])
				return !sameValue(row[c], column.Values[face]) && !(isNumber && isAlsoNumber && math.Abs(x-y) < 1e-3)
			})
		}
		isBlank := len(cell.Tally(want.Column(c))) == 0
		if _, err := d.Column(want.Header[c]); isBlank && err == nil ||
			!isBlank && !slices.ContainsFunc(d.Columns, isRight) {
			lacking = append(lacking, want.Header[c])
		}
	}
	return lacking
}

func TestSharedLogs(t *testing.T) {
	if _, err := os.Stat(sharedCases); err != nil {
		t.Skip("the shared cases are absent")
	}
	for name, replies := range map[string][]string{
		"answer_over_columns":        {"one answer"},
		"code_off_the_scale":         nil,
		"eprime_text_log":            nil,
		"file_saved_twice":           {"leave out p0 (1).csv", "Yes"},
		"inquisit_several_photos":    {"together"},
		"jspsych_key_codes":          {"moodRating", "saidYes"},
		"label_studio_prefix":        {"Yes", "keep only choice"},
		"last_row_cut":               {"leave out"},
		"mirrored_slider":            {"is flipped"},
		"names_with_suffix":          nil,
		"norms_two_photos_each":      {"0 is RA"},
		"photo_named_by_two_columns": {"Yes"},
		"qualtrics_loop_matrix":      {"Yes"},
		"question_in_file_name":      {"pain", "as they are", "as they are", "Yes"},
		"question_on_loop_row":       {"Task"},
		"rater_names_as_questions":   {"one question"},
		"times_as_labels":            {"keep only Calm"},
	} {
		t.Run(name, func(t *testing.T) {
			root := sharedCases + "logs/" + name
			d := replying(t, root, replies...)
			if wrong := wrongLabels(t, d, root+".expected.csv"); wrong != nil {
				t.Errorf("wrong: %q; notes: %q", wrong, d.Import.Notes)
			}
		})
	}
}

func TestEarlierCasesAreRightUnasked(t *testing.T) {
	folders, _ := os.ReadDir(sharedCases)
	for _, folder := range folders {
		if !folder.IsDir() || folder.Name() == "logs" {
			continue
		}
		root := sharedCases + folder.Name()
		d := replying(t, root)
		if _, err := os.Stat(root + ".expected.csv"); err != nil {
			continue
		}
		d.Columns = append(d.Columns, dataset.Column{Values: lists.Map(d.Faces, dataset.Face.KnownSubject)})
		if wrong := wrongLabels(t, d, root+".expected.csv"); wrong != nil {
			t.Errorf("%s is wrong in %q", root, wrong)
		}
	}
}
