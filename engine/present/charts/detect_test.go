package charts

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
)

// withFeatures is the finished run as if it had only these feature sets.
func withFeatures(names ...string) *detect.Result {
	r := *last(runs.detections)
	r.Settings.Features = names
	return &r
}

// halfScored has raw finished, half the scores of 8x8, and no energy yet.
func halfScored() *detect.Result {
	r := withFeatures("raw", "8x8", "energy")
	r.Partial, r.Detectors = true, slices.Clone(r.Detectors[:2*len(r.Labels)])
	for i := len(r.Labels); i < len(r.Detectors); i++ {
		d := r.Detectors[i]
		scores := slices.Clone(d.Scores)
		for j := len(scores) / 2; j < len(scores); j++ {
			scores[j] = float32(math.NaN())
		}
		r.Detectors[i] = detect.Detector{Label: d.Label, Features: d.Features, Scores: scores}
	}
	return r
}

func TestDotsBarsAndTablesGiveTheRunsRates(t *testing.T) {
	r := last(runs.detections)
	items := Detect(r)
	if items[0].ID != "det" || items[1].ID != "eer" {
		t.Errorf("the list opens with %s and %s", items[0].ID, items[1].ID)
	}
	det, hits, eer := made(t, "det", items...).Figure, made(t, "roc", items...).Figure, made(t, "eer", items...).Figure
	rows := made(t, "detect-results", items...).Figure.Panels[0].Table.Rows
	glance := made(t, "eer-table", items...).Figure.Panels[0].Table.Rows
	traced := newDetection(r).tracedSets()
	if len(traced) >= len(r.Sets()) || len(det.Panels[0].Chart.Series) != len(traced) || traced[0].Name != "raw" {
		t.Errorf("%s has %d curves for %d feature sets", det.Title, len(det.Panels[0].Chart.Series), len(r.Sets()))
	}
	for l, label := range r.Labels {
		for _, set := range traced {
			d := r.Find(label.Name, set.Name)
			s := seriesOf(t, det.Panels[l], set.Title())
			if !near(s.X[s.Dots[0]], d.EER) || !near(s.Y[s.Dots[0]], d.EER) {
				t.Errorf("%s, %s: the DET's dot is not at %g", label.Name, set.Name, d.EER)
			}
			hitRates := seriesOf(t, hits.Panels[l], set.Title())
			if !near(hitRates.Y[hitRates.Dots[0]], 1-d.EER) {
				t.Errorf("%s, %s: the ROC's dot is not at %g", label.Name, set.Name, 1-d.EER)
			}
		}
		for n, set := range r.Sets() {
			d := r.Find(label.Name, set.Name)
			bar := seriesOf(t, eer.Panels[0], set.Title())
			if bar.Y[l] != d.EER || bar.Low[l] != d.Interval.Low || bar.High[l] != d.Interval.High {
				t.Errorf("%s, %s: the EER chart differs from the run", label.Name, set.Name)
			}
			row := rows[l*len(r.Sets())+n]
			if row[3] != words.Percent(d.EER) || row[6] != words.Rounded(d.P) || glance[l][1+n] != row[3] {
				t.Errorf("%s, %s: the tables have %q and %q", label.Name, set.Name, row, glance[l])
			}
		}
	}
}

func TestAPickedThresholdGivesThePointsMistakes(t *testing.T) {
	r := withFeatures("raw", "8x8", "4x4")
	v := made(t, "det", Detect(r)...)
	s, truth := v.Figure.Panels[1].Chart.Series[2], r.Labels[1].Truth
	count := func(class int8) float64 {
		return float64(len(slices.DeleteFunc(slices.Clone(truth), func(y int8) bool { return y != class })))
	}
	for i := range s.X {
		pick, ok := v.Point(figure.Hit{Panel: 1, Series: 2, Point: i})
		rightDetector := pick.Label == "AU25" && pick.Features == "4x4"
		if !ok || !rightDetector || !strings.Contains(pick.Text, words.Percent(s.X[i])) {
			t.Fatalf("point %d gave %+v", i, pick)
		}
		accepts, rejects := r.Mistakes(r.Find(pick.Label, pick.Features), pick.Threshold)
		far, frr := float64(len(accepts))/count(-1), float64(len(rejects))/count(1)
		if i != s.Dots[0] && (!near(far, s.X[i]) || !near(frr, s.Y[i])) {
			t.Errorf("point %d at %g, %g has %d false accepts and %d false rejects",
				i, s.X[i], s.Y[i], len(accepts), len(rejects))
		}
	}
	_, ok := v.Point(figure.Hit{Panel: 1, Series: 2, Point: len(s.X)})
	if ok {
		t.Error("a point past the end was picked")
	}
}

func TestOnlyFinishedDetectorsHaveIntervals(t *testing.T) {
	r := halfScored()
	for _, id := range []string{"det", "roc", "eer"} {
		series := made(t, id, Detect(r)...).Figure.Panels[0].Chart.Series
		if raw := series[0]; raw.Colour != figure.Muted || len(raw.Low) != len(raw.Y) {
			t.Fatalf("%s: raw pixels are not muted, or lack an interval", id)
		}
		for i, y := range series[0].Y {
			if series[0].Low[i] > y || series[0].High[i] < y {
				t.Errorf("%s: the interval misses point %d", id, i)
			}
		}
		if half := series[1]; len(half.Y) == 0 || math.IsNaN(half.Y[0]) || half.Low != nil {
			t.Errorf("%s: the half-scored detector has values %v and interval %v", id, half.Y, half.Low)
		}
		if slices.ContainsFunc(series[2].Y, func(y float64) bool { return !math.IsNaN(y) }) {
			t.Errorf("%s: a detector that has not begun has values", id)
		}
	}
}

func TestPaperFiguresNeedTheirFeatureSets(t *testing.T) {
	r := last(runs.detections)
	sizes := made(t, "bank-size", Detect(r)...).Figure.Panels[0]
	if got := sizes.Chart.X.Categories; !slices.Equal(got, []string{"Raw", "3×5", "4×4", "8×8"}) {
		t.Errorf("the banks are %q", got)
	}
	best, mean := made(t, "best-bank", Detect(r)...).Figure, 0.0
	for l, label := range r.Labels {
		lowest := min(r.Find(label.Name, "3x5").EER, r.Find(label.Name, "4x4").EER, r.Find(label.Name, "8x8").EER)
		s := seriesOf(t, best.Panels[l], "Best bank, picked after the fact")
		if !near(s.X[s.Dots[0]], lowest) {
			t.Errorf("%s: the best bank has an EER of %g, not %g", label.Name, s.X[s.Dots[0]], lowest)
		}
		mean += r.Find(label.Name, "8x8").EER / float64(len(r.Labels))
	}
	sampling := made(t, "down-sampling", Detect(r)...).Figure.Panels[0]
	bySize := seriesOf(t, sizes, "Gabor banks").Y[2]
	inFull := seriesOf(t, sampling, "Gabor 8×8, full resolution").X[0]
	if !near(bySize, mean) || !near(inFull, mean) {
		t.Errorf("the mean EER of 8x8 is not drawn at %g", mean)
	}
	for _, item := range Detect(withFeatures("8x8")) {
		if slices.Contains([]string{"best-bank", "bank-size", "down-sampling", "comparisons", "learned-s"}, item.ID) {
			t.Errorf("one bank alone gave %s", item.ID)
		}
	}
}

func TestLabelsCannotSpoilIDs(t *testing.T) {
	r := withFeatures("raw")
	r.Labels = []detect.Label{{Name: "linear"}, {Name: "../x"}, {Name: "Linear"}}
	seen := map[string]bool{}
	for _, item := range Detect(r) {
		id := strings.ToLower(item.ID)
		if seen[id] || strings.Contains(id, "/") {
			t.Errorf("the ID %q is repeated or is a path", item.ID)
		}
		seen[strings.ToLower(item.ID)] = true
	}
}

func TestAPerfectDetectorIsADotAtZero(t *testing.T) {
	trials := []eval.Trial{{Score: -2}, {Score: -1}, {Score: 1, Positive: true}, {Score: 2, Positive: true}}
	whole := eval.Rank(trials).Curve()
	var s figure.Series
	traceCurve(&s, offTheEdges(whole), 0, 0)
	if slices.Max(s.X) != 0 || slices.Max(s.Y) != 0 || len(s.Dots) != 1 {
		t.Errorf("the curve is %v, %v", s.X, s.Y)
	}
}

func TestOverlaidRunsNameTheirOrientations(t *testing.T) {
	upright := withFeatures("8x8")
	upright.Settings.Orientations = []int{0}
	flat := withFeatures("8x8")
	flat.Settings.Orientations = []int{4}
	overlaid := Overlay([]NamedRun{{"a: long", "a: b", upright}, {"c", "c", flat}})
	series := made(t, "overlay", overlaid).Figure.Panels[0].Chart.Series
	if series[0].Name != "a: b: Gabor 8×8 at 0°" || series[1].Name != "c: Gabor 8×8 at 90°" {
		t.Errorf("the legend has %q and %q", series[0].Name, series[1].Name)
	}
}

func TestTwoFeatureSetsAreComparedInOnePanel(t *testing.T) {
	r := withFeatures(features.Raw, features.StandardBank)
	panels := made(t, "comparisons-plot", Detect(r)...).Figure.Panels
	if len(r.Labels) < 2 || len(panels) != 1 || len(panels[0].Chart.Y.Categories) != len(r.Labels) {
		t.Errorf("%d panels, the first with the rows %q", len(panels), panels[0].Chart.Y.Categories)
	}
}

func TestTheResultsMentionTrainingOnlyIfItWasCutShort(t *testing.T) {
	r := withFeatures(features.Raw)
	r.Detectors = slices.Clone(r.Detectors)
	for _, converged := range []bool{true, false} {
		for i := range r.Detectors {
			r.Detectors[i].Converged = converged
		}
		header := made(t, "detect-results", Detect(r)...).Figure.Panels[0].Table.Header
		if slices.Contains(header, "Training finished") == converged {
			t.Errorf("where converged is %v, the header is %q", converged, header)
		}
	}
}
