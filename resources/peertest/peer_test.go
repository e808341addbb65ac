package peertest

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tphakala/simd/f32"

	"gaborscope/app/cli"
	"gaborscope/engine/data/demo"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/table"
	"gaborscope/engine/numeric/gabor"
)

func readJSON(t *testing.T, path string, into any) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(content, into); err != nil {
		t.Fatal(err)
	}
}

// expectPeers fails unless each value is within tolerance of the series that the peer recorded under that name.
func expectPeers(t *testing.T, name string, got []float64, tolerance float64) {
	t.Helper()
	if demo.Version != recordedDemo {
		t.Fatal("the demo has changed: record the peer's values again, as record.py says")
	}
	var recorded map[string][]float64
	readJSON(t, "testdata/peer.json", &recorded)
	want := recorded[name]
	if len(want) == 0 || len(got) != len(want) {
		t.Fatalf("%s: %d values, and the peer has %d", name, len(got), len(want))
	}
	widest := 0.0
	for i := range want {
		gap := math.Abs(got[i] - want[i])
		if !(gap <= tolerance) {
			t.Errorf("%s: value %d is %g, and the peer's is %g", name, i, got[i], want[i])
		}
		widest = max(widest, gap)
	}
	t.Logf("%s: the widest gap is %.2g", name, widest)
}

// output is what a command wrote.
type output struct {
	folder  string
	Results []struct {
		Features string
		EER      float64
		Rate     []float64
	}
	Groups []struct {
		Name                string
		Strengths, Accuracy []float64
	}
}

func run(t *testing.T, frame face.Frame, command string) output {
	t.Helper()
	demotest.Home(t)
	out := output{folder: t.TempDir()}
	args := strings.Fields(command + " --align none --figures none")
	args = append(args, folderOf(frame), "--out", out.folder)
	var printed strings.Builder
	status := cli.Run(t.Context(), "test", args, &printed, &printed)
	if status != cli.Done {
		t.Fatalf("%s: status %d\n%s", command, status, &printed)
	}
	readJSON(t, filepath.Join(out.folder, "results.json"), &out)
	return out
}

// scores returns the held-out scores of each feature set, in the order of the faces.
func (o output) scores(t *testing.T) map[string][]float64 {
	t.Helper()
	sheet, err := table.Read(filepath.Join(o.folder, "scores.csv"))
	if err != nil {
		t.Fatal(err)
	}
	features := sheet.Column(slices.Index(sheet.Header, "features"))
	scores := map[string][]float64{}
	for row, text := range sheet.Column(slices.Index(sheet.Header, "score")) {
		score, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		scores[features[row]] = append(scores[features[row]], score)
	}
	return scores
}

func TestS(t *testing.T) {
	const recordedEvery = 53
	for _, side := range []int{8, 128} {
		s, err := gabor.NewBank(gabor.Gabor, side, side).S(t.Context(), 70, 100)
		if err != nil {
			t.Fatal(err)
		}
		mean := f32.Mean(s.Pix)
		var got []float64
		for i := 0; i < len(s.Pix); i += recordedEvery {
			got = append(got, float64(s.Pix[i]/mean))
		}
		expectPeers(t, fmt.Sprintf("S %dx%[1]d", side), got, 5e-5)
	}
}

func TestDetection(t *testing.T) {
	out := run(t, face.DetectionFrame(), "detect --labels AU12 --features raw,8x8")
	if len(out.Results) != 2 {
		t.Fatalf("%d results", len(out.Results))
	}
	scores := out.scores(t)
	for _, r := range out.Results {
		expectPeers(t, "scores "+r.Features, scores[r.Features], 0.01)
		expectPeers(t, "eer "+r.Features, []float64{r.EER}, 0.005)
	}
}

func TestOrientations(t *testing.T) {
	out := run(t, face.SquareFrame(), "orient --label group --by view --folds 5 --baselines none")
	if len(out.Groups) != 3 {
		t.Fatalf("%d groups", len(out.Groups))
	}
	for _, g := range out.Groups {
		expectPeers(t, "strengths "+g.Name, g.Strengths, 1e-4)
		// The peer's solver leaves the bias unpenalised, and near-ties between sets may fall either way.
		expectPeers(t, "accuracy "+g.Name, g.Accuracy, 0.03)
	}
}

func TestRecognition(t *testing.T) {
	out := run(t, face.SquareFrame(), "recognise --train 5 --features 5x8 --measures l2")
	expectPeers(t, "recognition", out.Results[0].Rate, 0.011) // one probe in 100
}
