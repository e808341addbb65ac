package detect

import (
	"math"
	"math/rand/v2"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

const everyReading = "texture+shape+4x4"

func demoFronts(t *testing.T, s *Settings, people int) *study.Faces {
	studytest.EmptyCache(t)
	s.Where, s.Meshes = []string{"view=front"}, true
	d := studytest.Must(importer.Open(t.Context(), demotest.Folder(t, people), importer.Options{}))(t)
	return studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
}

func TestAJoinAddsTheDistancesOfItsParts(t *testing.T) {
	s := settingsFor("AU25", everyReading)
	faces := demoFronts(t, &s, 4)
	distances := func(set features.Set) (squared []float64) {
		described := studytest.Must(features.Describe(t.Context(), faces, set, parallel.Silent))(t)
		weights := studytest.Must(described.Through(t.Context(), set, faces.W, faces.H))(t).S
		first, other := make([]float32, len(weights)), make([]float32, len(weights))
		described.X.Centred(first, 0)
		for sample := range faces.Len() {
			described.X.Centred(other, sample)
			sum := 0.0
			for k, weight := range weights {
				sum += float64(weight * (other[k] - first[k]) * (other[k] - first[k]))
			}
			squared = append(squared, sum)
		}
		return squared
	}
	joined := studytest.Must(s.Parse(everyReading))(t)
	sum := make([]float64, faces.Len())
	for _, part := range joined.Parts() {
		for sample, squared := range distances(part) {
			sum[sample] += squared
		}
	}
	studytest.Near(t, "squared distances", 0.01, distances(joined), sum...)
}

func TestAJoinedDetectorFindsAnEffectAndScoresPhotosAgain(t *testing.T) {
	s := settingsFor("AU25", everyReading)
	faces := demoFronts(t, &s, 8)
	r := studytest.NewJob(Run, faces, s).Finish(t)
	if r.Detectors[0].EER > 0.15 {
		t.Errorf("parted lips have an EER of %.2f", r.Detectors[0].EER)
	}
	model := r.Model(&r.Detectors[0])
	applied := studytest.Must(model.Apply(t.Context(), faces.Data, s.Where, parallel.Silent))(t)
	wrong := 0
	for sample, class := range r.Labels[0].Truth {
		if model.Accepts(applied.Scores[sample]) != (class > 0) {
			wrong++
		}
	}
	if len(applied.Scores) != faces.Len() || wrong > faces.Len()/10 {
		t.Errorf("%d of its %d training faces are wrong", wrong, len(applied.Scores))
	}
}

func TestThePartsOfAJoinDoAsTheyWouldByThemselves(t *testing.T) {
	s := settingsFor("AU4", features.TextureAndShape)
	s.Features = append(s.Features, features.Texture, features.Shape)
	r := studytest.NewJob(Run, demoFronts(t, &s, 8), s).Finish(t)
	note := r.Remarks[len(r.Remarks)-1]
	if note.Kind != study.ErrorsAlone || len(r.Detectors) != 3 {
		t.Fatalf("%d detectors, with the note %+v", len(r.Detectors), note)
	}
	studytest.Near(t, "errors", 0.005, []float64{note.Value, note.Parts[0].Value, note.Parts[1].Value},
		r.Detectors[0].EER, r.Detectors[1].EER, r.Detectors[2].EER)
}

func TestAPlantedTextureIsNotCreditedToShape(t *testing.T) {
	s := settingsFor("marked", "energy+shape")
	faces := demoFronts(t, &s, 8)
	// Each face is marked or not by a coin's toss, after its points have been found.
	random := rand.New(rand.NewPCG(1, 2))
	marked := lists.Map(faces.Data.Faces, func(dataset.Face) float64 { return float64(random.IntN(2)) })
	studytest.SetNumber(faces.Data, "marked", func(face int) float64 { return marked[face] })
	faces = studytest.Altered(faces, func(sample int) func(x, y int, grey float64) float64 {
		return func(x, _ int, grey float64) float64 {
			return grey + marked[faces.Rows[sample]]*12*math.Sin(1.5*float64(x))
		}
	})
	r := studytest.NewJob(Run, faces, s).Finish(t)
	parts := r.Remarks[len(r.Remarks)-1].Parts
	if parts[0].Value > 0.05 || parts[1].Value < 0.35 {
		t.Errorf("%+v", parts)
	}
}

func TestSomeJoinsAreRefused(t *testing.T) {
	refusals := map[string]string{"raw+learned": "fitted to", "8x8+gabor8x8": "itself", "raw+": "not a feature"}
	for name, phrase := range refusals {
		_, err := features.DefaultFiltering().Parse(name)
		studytest.Refused(t, err, phrase)
	}
}
