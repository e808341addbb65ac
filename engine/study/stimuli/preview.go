package stimuli

import (
	"context"

	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

// Preview is a quick look at what some settings would give.
type Preview struct {
	Stimuli    []Stimulus  // of a few faces
	Comparison *Comparison // nil unless asked for; of at most previewCompared faces, at the size of the crops
}

const (
	previewShown    = 2
	previewSize     = 400
	previewCompared = 300
)

// NewPreview makes a few stimuli, smaller than asked for if need be.
func NewPreview(ctx context.Context, faces *study.Faces, s Settings) (*Preview, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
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
	samples := evenly(faces.Len(), previewCompared)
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
