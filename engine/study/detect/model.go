package detect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gaborscope/engine/numeric/raster"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/store"
	"gaborscope/engine/vision/crops"
)

// ModelExtension ends the name of a saved detector.
const ModelExtension = ".model"

var modelFormat = store.Format[Model]{Kind: "detector", Version: 1}

// Model is a saved detector: all that scoring a new photo needs, and nothing about any person.
type Model struct {
	Label     string       `json:"label"`
	Positive  string       `json:"positive"`
	Negative  string       `json:"negative"`
	Features  string       `json:"features"`
	Filtering Filtering    `json:"filtering"`
	Frame     face.Frame   `json:"frame"`
	AsIs      bool         `json:"as_is"` // trained on ready-made crops of W by H
	W         int          `json:"width"`
	H         int          `json:"height"`
	Delta     bool         `json:"delta"`
	Weights   store.Floats `json:"weights"`
	Bias      float32      `json:"bias"`
	Threshold float64      `json:"threshold"`
	EER       float64      `json:"eer"`
}

// Model returns a finished detector in the form that is saved and applied.
func (r *Result) Model(d *Detector) *Model {
	label := r.Label(d.Label)
	return &Model{
		Label: d.Label, Positive: label.Positive, Negative: label.Negative, Features: d.Features, Filtering: r.Settings.Filtering,
		Frame: r.Settings.Frame, AsIs: r.Cohort.AsIs, W: r.Cohort.W, H: r.Cohort.H, Delta: r.Settings.Delta,
		Weights: d.Weights, Bias: d.Bias, Threshold: d.Threshold, EER: d.EER,
	}
}

// Accepts is the decision on a score.
func (m *Model) Accepts(score float32) bool { return float64(score) >= m.Threshold }

// Encode writes the model as its file.
func (m *Model) Encode(w io.Writer) error { return modelFormat.Encode(w, m) }

// OpenModel reads a saved detector.
func OpenModel(path string) (*Model, error) {
	m, err := modelFormat.Read(path)
	if err != nil {
		return nil, err
	}
	set, err := m.Filtering.Parse(m.Features)
	if err != nil || min(m.W, m.H) < 1 || max(m.W, m.H) > 4096 || len(m.Weights) != set.length(m.W, m.H) {
		return nil, fmt.Errorf("%s %w: its weights do not fit its settings", path, store.ErrDamaged)
	}
	return m, nil
}

// Applied is a model's scores for new photos.
type Applied struct {
	Model  *Model
	Cohort study.Cohort
	Scores []float32
}

// Apply prepares a dataset's photos as the model's own were prepared, and scores them.
func (m *Model) Apply(ctx context.Context, d *dataset.Dataset, where []string, progress parallel.Progress) (*Applied, error) {
	selection := study.Selection{Where: where, Align: crops.ByEyes, Frame: m.Frame, Delta: m.Delta, EveryPhoto: true}
	if m.AsIs {
		selection.Align = crops.None
	}
	if m.Delta && !slices.ContainsFunc(d.Faces, func(f dataset.Face) bool { return f.Neutral }) {
		return nil, errors.New("this detector was trained with delta features, so the new photos must include each person's neutral face, " +
			"with a table that has the columns subject and neutral; or else train without delta features")
	}
	faces, err := study.Load(ctx, d, selection, progress.Part(0, 0.8))
	if err != nil {
		return nil, err
	}
	if faces.W != m.W || faces.H != m.H {
		return nil, fmt.Errorf("this detector was trained on ready-made crops of %d by %d pixels, and these photos are not that size: "+
			"crop them the same way, or train on the original photos", m.W, m.H)
	}
	set, err := m.Filtering.Parse(m.Features)
	if err != nil {
		return nil, err
	}
	scores, err := faces.Extract(ctx, 1, func() func(dst, pixels []float32) {
		extractor, features := set.extractor(m.W, m.H), make([]float32, len(m.Weights))
		return func(dst, pixels []float32) {
			if extractor != nil {
				extractor.Extract(features, pixels)
				pixels = features
			}
			dst[0] = f32.DotProduct(m.Weights, pixels) + m.Bias
		}
	}, progress.Part(0.8, 1))
	return &Applied{m, faces.Cohort, scores.Transposed().Row(0)}, err
}

// WeightMap shows where a detector looks: its weights on the pixels, or for energy the size of
// its weights at each place. The down-sampled sets have no map.
func (r *Result) WeightMap(d *Detector) (p raster.Plane, signed bool) {
	w, h, set := r.Cohort.W, r.Cohort.H, r.Set(d.Features)
	if !d.Finished || !set.Linear() && set.Name != Energy {
		return p, false
	}
	if set.Linear() {
		return raster.Plane{W: w, H: h, Pix: d.Weights}, true
	}
	cells := raster.NewPlane(gabor.NewEnergy(set.Bank, w, h, set.EnergyCell).Grid())
	for weights := range slices.Chunk(d.Weights, len(cells.Pix)) {
		f32.MulAdd(cells.Pix, weights, weights)
	}
	p = raster.NewPlane(w, h)
	for i := range p.Pix {
		p.Pix[i] = float32(math.Sqrt(float64(cells.At(min(i%w/set.EnergyCell, cells.W-1), min(i/w/set.EnergyCell, cells.H-1)))))
	}
	return p, false
}
