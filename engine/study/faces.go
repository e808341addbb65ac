package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/health"
)

// Selection says which faces a study sees, and how they are prepared.
type Selection struct {
	Where []string   `json:"where,omitempty"`
	Align crops.Mode `json:"align"`
	Frame face.Frame `json:"frame"`
	Delta bool       `json:"delta,omitempty"`
	// EveryPhoto is for jobs that train nothing. It keeps duplicates, doubtful eyes, reference frames
	// and photos of nobody known.
	EveryPhoto bool `json:"-"`
}

// Check refuses a frame that cannot hold a face.
func (s Selection) Check() error {
	return s.Frame.Check()
}

// Faces are the usable samples of a selection, numbered from 0. They are never changed once loaded.
type Faces struct {
	Data  *dataset.Dataset
	Crops *crops.Set
	Rows  []int // each sample's place in Data.Faces
	// Omitted are the selected faces that were left out, by their place in Data.Faces, in the order of LeftOut.
	Omitted []crops.Finding
	Cohort
	neutrals []int             // by place in Data.Faces; nil without delta features
	copies   *crops.CopySearch // of Rows; nil with EveryPhoto
}

// Load aligns the selected faces and leaves out, by name, those that a study must not see.
func Load(ctx context.Context, d *dataset.Dataset, s Selection, progress parallel.Progress) (*Faces, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	rows, err := d.Where(s.Where)
	if err != nil {
		return nil, err
	}
	rows = slices.DeleteFunc(rows, func(i int) bool {
		f := d.Faces[i]
		return d.ExcludedByHand(f) || f.Reference && !s.EveryPhoto || f.Neutral && s.Delta
	})
	if len(rows) == 0 {
		return nil, errors.New("no face is left to study: loosen the conditions, or include more faces")
	}
	needed := slices.DeleteFunc(slices.Clone(rows), func(i int) bool { return d.Faces[i].Excluded && !s.EveryPhoto })
	if s.Delta {
		samples := len(needed)
		for i, f := range d.Faces {
			if f.Neutral && !f.Excluded {
				needed = append(needed, i)
			}
		}
		if len(needed) == samples {
			return nil, errors.New("delta features need each person's neutral face, and none is marked: " +
				"mark them on the Faces page, or give --neutral COLUMN=VALUE")
		}
		slices.Sort(needed)
	}
	set, err := crops.Load(ctx, d, needed, crops.Settings{Frame: s.Frame, Align: s.Align}, progress)
	if err != nil {
		return nil, err
	}
	f := &Faces{Data: d, Crops: set}
	if s.Delta {
		f.neutrals = d.Neutrals(func(i int) bool { return f.unfit(i, s.EveryPhoto) == nil && !d.Faces[i].Excluded })
	}
	f.admit(rows, s.EveryPhoto)
	f.describe()
	if len(f.Rows) == 0 {
		first := f.LeftOut[0]
		return nil, fmt.Errorf("none of the %d photos can be used; the first is %s (%s)",
			len(rows), first.File, first.Reason)
	}
	if s.EveryPhoto {
		return f, nil
	}
	if err := f.joinCopies(ctx); err != nil {
		return nil, err
	}
	return f, nil
}

// unfit returns what keeps a face out whatever the others are, or nil.
func (f *Faces) unfit(row int, everyPhoto bool) crops.Problem {
	crop := &f.Crops.Faces[row]
	switch {
	case crop.Problem != nil || everyPhoto:
		return crop.Problem
	case f.Data.Faces[row].Excluded:
		return health.MissingSubject{}
	case crop.Doubtful:
		return crops.UnsureEyes
	}
	return nil
}

// admit keeps the first of identical pictures only, since a twin could be tested on what it was trained on.
func (f *Faces) admit(rows []int, everyPhoto bool) {
	first := map[crops.Hash]int{}
	for _, i := range rows {
		problem := f.unfit(i, everyPhoto)
		hash := f.Crops.Faces[i].Hash
		twin, seen := first[hash]
		switch {
		case problem != nil:
		case seen && !everyPhoto:
			problem = crops.Copy{Of: f.Data.Faces[twin].File}
		case f.neutrals != nil && f.neutrals[i] < 0:
			problem = health.MissingNeutral{Subject: f.Data.Faces[i].Subject}
		case f.neutrals != nil && f.Crops.Faces[f.neutrals[i]].Hash == hash:
			problem = crops.Copy{Of: f.Data.Faces[f.neutrals[i]].File}
		default:
			first[hash] = i
			f.Rows = append(f.Rows, i)
			continue
		}
		f.Omitted = append(f.Omitted, crops.Finding{Face: i, Problem: problem})
	}
}

// Unsure returns the samples whose eyes are doubtful, which only EveryPhoto lets in.
func (f *Faces) Unsure() []int {
	return slices.DeleteFunc(lists.UpTo(f.Len()), func(sample int) bool { return f.Crops.Trusted(f.Rows[sample]) })
}

// Len is the number of samples.
func (f *Faces) Len() int { return len(f.Rows) }

// Reader gives the pixels of samples. Each goroutine needs its own.
type Reader struct {
	faces           *Faces
	pixels, neutral []float32
}

// NewReader returns a reader of f.
func (f *Faces) NewReader() *Reader {
	return &Reader{f, make([]float32, f.W*f.H), make([]float32, f.W*f.H)}
}

// Pixels returns a sample, normalised, and less its neutral for delta features. It is valid until the next call.
func (r *Reader) Pixels(sample int) []float32 {
	f, i := r.faces, r.faces.Rows[sample]
	f.Crops.Normalised(r.pixels, i)
	if f.neutrals != nil {
		f.Crops.Normalised(r.neutral, f.neutrals[i])
		f32.Sub(r.pixels, r.pixels, r.neutral)
	}
	return r.pixels
}

// Extract returns a row of length features for each sample. newExtractor is called once in each goroutine.
func (f *Faces) Extract(ctx context.Context, length int, newExtractor func() func(dst, pixels []float32), progress parallel.Progress) (matrix.Matrix, error) {
	x, tick := matrix.New(f.Len(), length), progress.Counter("Filtering faces", f.Len())
	newWorker := func() func(sample int) {
		reader, extract := f.NewReader(), newExtractor()
		return func(sample int) { extract(x.Row(sample), reader.Pixels(sample)) }
	}
	return x, parallel.With(ctx, f.Len(), newWorker, func(work func(int), sample int) error {
		work(sample)
		tick()
		return nil
	})
}

// Mean returns the average of the normalised faces, never of their deltas. Nil samples means all.
func (f *Faces) Mean(samples []int) []float32 {
	mean, _ := f.MeanContext(context.Background(), samples) // only Cancel can fail it
	return mean
}

// MeanContext is Mean for sets so large that it may have to be cancelled.
func (f *Faces) MeanContext(ctx context.Context, samples []int) ([]float32, error) {
	if samples == nil {
		samples = lists.UpTo(f.Len())
	}
	sums := matrix.New(4, f.W*f.H) // a fixed split, so the mean does not depend on the cores
	err := parallel.For(ctx, sums.Rows, func(part int) error {
		one := make([]float32, sums.Cols)
		for i := part; i < len(samples) && ctx.Err() == nil; i += sums.Rows {
			f.Crops.Normalised(one, f.Rows[samples[i]])
			f32.Add(sums.Row(part), sums.Row(part), one)
		}
		return nil
	})
	mean := make([]float32, sums.Cols)
	for part := range sums.Rows {
		f32.AddScaled(mean, 1/float32(max(len(samples), 1)), sums.Row(part))
	}
	return mean, err
}

// MaxGroups is the most values that a grouping column may have.
const MaxGroups = 200

// Group is the samples that share a value.
type Group struct {
	Name    string
	Samples []int
}

// Everyone names the group of all faces.
const Everyone = "all"

// Groups divides the samples by a column, in natural order; an empty column name gives one group.
// A numeric column with many values is split at its median.
func (f *Faces) Groups(column string) ([]Group, error) {
	if column == "" {
		return []Group{{Everyone, lists.UpTo(f.Len())}}, nil
	}
	c, err := f.Data.Column(column)
	if err != nil {
		return nil, err
	}
	value := func(row int) string { return c.Values[row] }
	if c.Kind == dataset.Number && len(c.Levels()) > 12 {
		targets, err := f.Data.Targets(column, f.Rows)
		if err != nil {
			return nil, err
		}
		t := targets[0]
		value = func(row int) string { return [3]string{t.Negative, "", t.Positive}[t.Truth[row]+1] }
	}
	members := map[string][]int{}
	for sample, row := range f.Rows {
		if name := value(row); name != "" {
			members[name] = append(members[name], sample)
		}
	}
	if len(members) == 0 || len(members) > MaxGroups {
		return nil, fmt.Errorf("%s has %d values among these faces; group by a column with 1 to %d", column, len(members), MaxGroups)
	}
	var groups []Group
	for name, samples := range members {
		groups = append(groups, Group{name, samples})
	}
	slices.SortFunc(groups, func(a, b Group) int { return dataset.Compare(a.Name, b.Name) })
	return groups, nil
}
