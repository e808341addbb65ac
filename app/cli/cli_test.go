package cli

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gaborscope/app/studies"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/table"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/parallel"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run expects an exit status, and returns what went to standard error.
func run(t *testing.T, want int, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := Run(t.Context(), "test", args, &stdout, &stderr); got != want {
		t.Fatalf("%q: status %d, want %d\n%s", args, got, want, &stderr)
	}
	return stderr.String()
}

// succeed runs a command into a new folder, which it returns.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	out := t.TempDir()
	run(t, Done, append(args, "--out", out)...)
	return out
}

func column(t *testing.T, path, name string) []string {
	t.Helper()
	read, err := table.Read(path)
	must(t, err)
	if !slices.Contains(read.Header, name) {
		t.Fatalf("%s has no column %s: %q", path, name, read.Header)
	}
	return read.Column(slices.Index(read.Header, name))
}

type results struct {
	Results []struct {
		Label, Features, Measure string
		EER                      float64
		Low                      float64 `json:"eer_low"`
		High                     float64 `json:"eer_high"`
		Rate                     []float64
	}
	Groups []struct {
		Name     string
		Accuracy []float64
		Selected []int
	}
}

func resultsIn(t *testing.T, folder string) (r results) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, "results.json"))
	must(t, errors.Join(err, json.Unmarshal(content, &r)))
	return r
}

func TestEveryCommandOnTheDemo(t *testing.T) {
	demotest.Home(t)
	data := succeed(t, "demo", "--people", "12")
	before := demotest.Sums(t, data)

	inspected := succeed(t, "inspect", data, "--where", "view=front", "--seed", "2")
	from := column(t, filepath.Join(inspected, "faces.csv"), "eyes_from")
	if len(from) != 72 || from[0] != "table" {
		t.Errorf("eyes from %q", from)
	}
	out := succeed(t, "detect", "--labels", "AU12, view", data, "--features", "raw,8x8", "--delta",
		"--save-models", "--figures", "svg", "--title", "θ <b>")
	r := resultsIn(t, out).Results
	if len(r) != 8 || r[2].Label != "view=front" || r[0].EER > 0.35 || r[0].Low > r[0].EER || r[0].High < r[0].EER {
		t.Errorf("%+v", r)
	}
	svg, _ := os.ReadFile(filepath.Join(out, "det.svg"))
	if !strings.Contains(string(svg), "θ &lt;b&gt;") || !strings.Contains(string(svg), "Synthetic") {
		t.Error("the figure lacks its title or its credit")
	}
	applied := filepath.Join(succeed(t, "apply", filepath.Join(out, "models", "AU12-8x8.model"), data), "scores.csv")
	truth, decisions, right := column(t, filepath.Join(out, "scores.csv"), "truth"), column(t, applied, "decision"), 0
	for i, decision := range decisions {
		if decision == truth[i] {
			right++
		}
	}
	if len(decisions) != 84 || right < 70 {
		t.Errorf("%d of %d decisions on the training faces are right", right, len(decisions))
	}

	out = succeed(t, "orient", data, "--label", "group", "--folds", "3", "--where", "view=front", "--figures", "none")
	if g := resultsIn(t, out).Groups; len(g) != 1 || len(g[0].Accuracy) != 8 || len(g[0].Selected) != 4 {
		t.Errorf("%+v", g)
	}
	r = resultsIn(t, succeed(t, "recognise", data, "--train", "3", "--where", "view=front",
		"--features", "5x8", "--measures", "l2",
		"--orientations", filepath.Join(out, "all.orientations"), "--figures", "csv")).Results
	if len(r) != 2 || r[1].Features != "5x4" || r[0].Rate[len(r[0].Rate)-1] < 0.5 {
		t.Errorf("%+v", r)
	}
	commandByOutput := map[string][]string{
		"average-hog.pdf": {"average", "--by", "view", "--figures", "pdf"},
		"energy.csv":      {"energy"},
		"labels.csv":      {"stimuli", "--features", "4x4", "--scales", "1"},
	}
	for file, args := range commandByOutput {
		if out := succeed(t, append(args, data)...); !exists(filepath.Join(out, file)) {
			t.Errorf("%s wrote no %s", args[0], file)
		}
	}
	if !maps.Equal(before, demotest.Sums(t, data)) {
		t.Error("the dataset was changed")
	}
}

func TestPeerValues(t *testing.T) {
	const data = "../../../shared/data/crops-70x100"
	if !exists(data) {
		t.Skip("needs the real faces")
	}
	demotest.Home(t)
	out := succeed(t, "detect", data, "--labels", "smiling", "--features", "8x8", "--figures", "none")
	scores := column(t, filepath.Join(out, "scores.csv"), "score")
	for i, want := range []float64{-1.0021, -2.6980, -0.6378} {
		if got, _ := strconv.ParseFloat(scores[i], 64); math.Abs(got-want) > 0.01 {
			t.Errorf("score %d is %g, want %g", i, got, want)
		}
	}
}

func TestProjectBringsItsEditsAndExportsTheSameBytesTwice(t *testing.T) {
	demotest.Home(t)
	o, err := project.Library{Folder: t.TempDir(), Kinds: studies.All.Kinds()}.Open(t.Context(), demotest.Folder(t, 6))
	must(t, err)
	s := o.State
	s.Edits = s.Edits.WithLabel([]string{o.Data.Faces[0].File}, "mood", "calm")
	settings := detect.Defaults()
	settings.Labels, settings.Features = []string{"AU25"}, []string{features.Raw}
	key := project.FigureKey{ID: "det", Topic: "detect|AU25|1"}
	s.Figures = s.Figures.WithEdits(key, figure.Edits{Title: "My own title"})
	s.Figures.Combined = []project.Combination{{ID: "combined-1", Title: "Both", Parts: []string{"det", "eer"}}}
	s.Figures.Style.DPI = 72
	faces, err := study.Load(t.Context(), o.Data, settings.Selection, parallel.Silent)
	must(t, err)
	result, err := detect.Run(t.Context(), faces, settings, parallel.Silent, nil)
	firstRun := project.Run{Number: 1, Study: studies.Detect.ID, Result: result}
	must(t, errors.Join(err, o.Save(s), o.SaveRun(firstRun), o.Close()))

	if mood := column(t, filepath.Join(succeed(t, "inspect", o.Folder), "faces.csv"), "mood"); mood[0] != "calm" {
		t.Errorf("the edit is missing: %q", mood)
	}
	first := succeed(t, "figures", o.Folder, "--figures", "all")
	second := succeed(t, "figures", o.Folder, "--figures", "all")
	sums := demotest.Sums(t, first)
	if !maps.Equal(sums, demotest.Sums(t, second)) || !exists(filepath.Join(first, "figures.pptx")) {
		t.Errorf("two exports of %d files differ, or lack the deck", len(sums))
	}
	for file, text := range map[string]string{"combined-1.svg": "My own title", "report.html": "--labels AU25"} {
		if content, _ := os.ReadFile(filepath.Join(first, file)); !strings.Contains(string(content), text) {
			t.Errorf("%s lacks %q", file, text)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	wrongCommands := []string{
		"", "dance", "detect", "detect a", "detect a b --labels x", "detect a --labels x --features 9y9",
		"detect a --labels x --folds 1", "detect a --labels x --figures doc", "detect a --labels x --c -1",
		"detect a --nonsense", "orient a", "recognise a --measures l9", "apply a", "inspect a --align up",
	}
	for _, command := range wrongCommands {
		if message := run(t, WrongUsage, strings.Fields(command)...); message == "" {
			t.Errorf("%q failed in silence", command)
		}
	}
}
