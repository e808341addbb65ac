package stimuli

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// Preview is a quick look at what some settings would give.
type Preview struct {
	Stimuli    []Stimulus  // of a few faces
	Comparison *Comparison // nil unless asked for; of at most previewCompared faces, at the size of the crops
}

const (
	previewShown    = 2
	previewTried    = 12 // since some may be profiles
	previewSize     = 400
	previewCompared = 300
)

// NewPreview makes a few stimuli, smaller than asked for if need be. It reads only the photos that it needs.
func NewPreview(ctx context.Context, d *dataset.Dataset, s Settings) (*Preview, error) {
	faces, err := loadSome(ctx, d, s)
	if err != nil {
		return nil, err
	}
	return previewOf(ctx, faces, s)
}

func loadSome(ctx context.Context, d *dataset.Dataset, s Settings) (*study.Faces, error) {
	rows, err := d.Where(s.Where)
	if err := cmp.Or(s.Check(), err); err != nil {
		return nil, err
	}
	wanted := previewTried
	if s.Compare != "" {
		wanted = previewCompared
	}
	some := *d
	some.Faces = slices.Clone(d.Faces)
	random := rand.New(rand.NewPCG(1, 1)) // even steps could meet one class only
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	for _, row := range rows[min(wanted, len(rows)):] {
		some.Faces[row].Excluded = true
	}
	return study.Load(ctx, &some, s.Selection, parallel.Silent)
}

func previewOf(ctx context.Context, faces *study.Faces, s Settings) (*Preview, error) {
	s.Size = min(s.Size, previewSize)
	shown := evenly(faces.Len(), previewShown)
	maker, err := NewMaker(ctx, faces, s, shown, parallel.Silent)
	if err != nil {
		return nil, err
	}
	p := &Preview{}
	for _, sample := range shown {
		if stimulus, err := maker.Make(sample); err == nil {
			p.Stimuli = append(p.Stimuli, stimulus)
		}
	}
	if s.Compare != "" {
		s.Size = 0
		p.Comparison, err = compareSome(ctx, faces, s)
	}
	return p, err
}

func compareSome(ctx context.Context, faces *study.Faces, s Settings) (*Comparison, error) {
	classes, err := Classes(faces, s.Compare)
	if err != nil {
		return nil, err
	}
	samples := lists.UpTo(faces.Len())
	maker, err := NewMaker(ctx, faces, s, samples, parallel.Silent)
	if err != nil {
		return nil, err
	}
	measured := make([]Measured, faces.Len())
	err = parallel.For(ctx, len(samples), func(i int) error {
		if stimulus, err := maker.Make(samples[i]); err == nil {
			measured[samples[i]] = maker.Measure(stimulus)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return Compare(faces, classes, measured)
}

// evenly picks at most so many of n samples.
func evenly(n, most int) []int {
	samples := make([]int, min(n, most))
	for i := range samples {
		samples[i] = i * n / len(samples)
	}
	return samples
}
