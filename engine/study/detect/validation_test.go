package detect

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/internal/explicit"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/parallel"
)

func TestSGivesTheClassifierOfExplicitResponses(t *testing.T) {
	for _, size := range [][2]int{{12, 10}, {11, 13}, {9, 12}} {
		w, h, s := size[0], size[1], settingsFor("striped", "3x4")
		recipe := studytest.Recipe{People: 10, Photos: 4, W: w, H: h, Contrast: 1}
		faces := studytest.AsTheyAre(t, studytest.Synthetic(t, recipe), s.Selection)
		r := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
		var rows [][]float32
		var squares float32
		for sample := range faces.Len() {
			rows = append(rows, explicit.Concatenated(faces.NewReader().Pixels(sample), w, h, 3, 4))
		}
		mean := make([]float32, len(rows[0]))
		for _, row := range rows {
			f32.AddScaled(mean, 1/float32(len(rows)), row)
		}
		for _, row := range rows {
			f32.Sub(row, row, mean)
			squares += f32.SumOfSquares(row)
		}
		for _, row := range rows {
			f32.Scale(row, row, float32(math.Sqrt(float64(len(rows))/float64(squares))))
		}
		for first := 0; first < len(rows); first += 4 {
			y := slices.Clone(r.Labels[0].Truth)
			clear(y[first : first+4])
			want := explicit.SVM(rows, y, 1)[first : first+4]
			studytest.Near(t, "held-out scores", 0.01, r.Detectors[0].Scores[first:first+4], want...)
		}
	}
}

func TestWarmStartsAndBothSolversAgreeWithAColdTightSolve(t *testing.T) {
	s := settingsFor("female", features.StandardBank)
	faces := studytest.AsTheyAre(t, studytest.Real(t, "crops-70x100"), s.Selection)
	set := studytest.Must(s.Parse(features.StandardBank))(t)
	spectra := studytest.Must(features.Describe(t.Context(), faces, set, parallel.Silent))(t)
	weighting := studytest.Must(set.Bank.S(t.Context(), faces.W, faces.H))(t)
	features := spectra.Weighted(weighting.Pix)
	newTransform := func() func(dst, pixels []float32) { return fourier.NewPlan(faces.W, faces.H).Hartley }
	unrounded := studytest.Must(faces.Extract(t.Context(), faces.W*faces.H, newTransform, parallel.Silent))(t)
	gram := matrix.New(faces.Len(), faces.Len())
	if err := matrix.Gram(t.Context(), gram, unrounded, features.S, parallel.Silent); err != nil {
		t.Fatal(err)
	}
	for _, s.C = range []float64{1, 100} {
		r := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
		for first := 0; first < faces.Len(); first += 6 * 40 {
			y := slices.Clone(r.Labels[0].Truth)
			clear(y[first : first+6])
			kernel := func(i, j int) float64 { return float64(gram.Row(i)[j]) }
			want := explicit.KernelSVM(kernel, y, s.C)[first : first+6]
			studytest.Near(t, "warm, on the Gram matrix", 0.01, r.Detectors[0].Scores[first:first+6], want...)
			solution := studytest.Must(svm.Solve(t.Context(), svm.Problem{Rows: features, Y: y, C: float32(s.C)}))(t)[0]
			studytest.Near(t, "on the features", 0.01, solution.Scores[first:first+6], want...)
		}
	}
}

func TestLearningSNeedsNoGramMatrix(t *testing.T) {
	s := settingsFor("striped", features.Learned)
	faces := studytest.AsTheyAre(t, studytest.Synthetic(t, studytest.Small()), s.Selection)
	learned := studytest.Must(s.Parse(features.Learned))(t)
	rows := studytest.Must(features.Describe(t.Context(), faces, learned, parallel.Silent))(t)
	y := faces.Labels(studytest.Must(faces.Data.Targets("striped", nil))(t)[0])
	clear(y[:20])
	solve := func(withGrams bool) *svm.Solution {
		l := studytest.Must(newBandLearner(t.Context(), rows, faces.W, faces.H, withGrams, parallel.Silent))(t)
		return studytest.Must(l.train(t.Context(), lesson{y: y, c: 1}))(t)[0].Solution
	}
	studytest.Near(t, "scores", 0.01, solve(false).Scores, solve(true).Scores...)
}

func TestLearnedSFindsAPlantedBand(t *testing.T) {
	const side = 36
	d := studytest.Synthetic(t, studytest.Recipe{People: 30, Photos: 2, W: side, H: side, Contrast: 0.25})
	r := studytest.Must(runOn(t, d, settingsFor("striped", features.Raw, features.Learned)))(t)
	raw, learned := r.Detectors[0], r.Detectors[1]
	sin, cos := math.Sincos(studytest.Degrees * math.Pi / 180)
	u, v := int(math.Round(side*cos/studytest.Wavelength)), int(math.Round(side*sin/studytest.Wavelength))
	planted, across := learned.S[v*side+u], learned.S[v*side+fourier.Mirror(u, side)]
	if planted != slices.Max(learned.S) || planted < 3*across || learned.EER >= raw.EER {
		t.Errorf("S is %g in the band, %g at right angles and at most %g; EER %g against %g",
			planted, across, slices.Max(learned.S), learned.EER, raw.EER)
	}
}

func TestShuffledLabelsGiveChance(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Recipe{People: 60, Photos: 3, W: 21, H: 24})
	s := settingsFor("", everySet()...)
	s.Labels = studytest.ShuffledLabels(d, 8)
	r := studytest.Must(runOn(t, d, s))(t)
	for _, features := range s.Features {
		mean, _, _ := r.MeanEER(features)
		t.Logf("%s: %.3f", features, mean)
		if mean < 0.44 || mean > 0.56 {
			t.Errorf("%s is not at chance", features)
		}
	}
}

func TestAPersonsLabelsPlayNoPartInTheirScores(t *testing.T) {
	d, s := studytest.Synthetic(t, studytest.Small()), settingsFor("striped,flipped", everySet()...)
	studytest.SetLabel(d, "flipped", func(face int) bool { return face%2 == 1 != (face < 4) })
	for _, s.ChooseC = range []bool{false, true} {
		r := studytest.Must(runOn(t, d, s))(t)
		for _, features := range s.Features {
			flipped, striped := r.Find("flipped", features), r.Find("striped", features)
			studytest.Near(t, features, 0.01, flipped.Scores[:4], striped.Scores[:4]...)
		}
	}
}

func TestPermutationsTellSignalFromChance(t *testing.T) {
	s := settingsFor("striped,half", features.Raw)
	s.Permutations = 39
	r := studytest.Must(runOn(t, studytest.Synthetic(t, studytest.Small()), s))(t)
	if signal, none := r.Detectors[0].P, r.Detectors[1].P; signal != 1.0/40 || none < 0.1 {
		t.Errorf("p is %g with a signal and %g without", signal, none)
	}
}

func TestShufflingKeepsTheLevelAtWhichALabelVaries(t *testing.T) {
	y, subjectOf := []int8{1, 1, -1, -1, 1, -1, 0, -1}, []int32{0, 0, 1, 1, 2, 2, 3, 3}
	seen := map[[8]int8]bool{}
	for seed := range uint64(100) {
		got := shuffled(y, subjectOf, rand.New(rand.NewPCG(seed, 0)))
		if got[0] != got[1] || got[2] != got[3] || got[4] != -got[5] || got[6] != 0 || got[0]+got[2]+got[7] != -1 {
			t.Fatalf("got %v", got)
		}
		seen[[8]int8(got)] = true
	}
	if len(seen) != 6 {
		t.Errorf("%d of the 6 arrangements came up", len(seen))
	}
}
