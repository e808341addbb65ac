package recognise

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"gaborscope/engine/dataset"
	"gaborscope/engine/gabor"
	"gaborscope/engine/internal/lists"
	"gaborscope/engine/kernel"
	"gaborscope/engine/memory"
	"gaborscope/engine/orient"
	"gaborscope/engine/parallel"
	"gaborscope/engine/pca"
	"gaborscope/engine/study"
)

// Run matches every probe with each feature set and measure. show, if not nil, is given a
// snapshot after each, and must return quickly.
func Run(ctx context.Context, faces *study.Faces, s Settings, progress parallel.Progress, show func(*Result)) (*Result, error) {
	start := time.Now()
	if err := s.Check(); err != nil {
		return nil, err
	}
	r := &Result{Settings: s, Cohort: faces.Cohort}
	if err := r.divide(faces); err != nil {
		return nil, err
	}
	sets := s.Sets()
	if sets[0] != Eigenfaces && min(faces.W, faces.H) < 2*s.Cell {
		return nil, fmt.Errorf("blocks of %d pixels are too large for crops of %d by %d: make them smaller", s.Cell, faces.W, faces.H)
	}
	longest := max(r.extractor(FullBank).Len(), faces.W*faces.H)
	if err := memory.Afford(4*longest*(faces.Len()+2*len(r.Gallery)), "use fewer faces, or a smaller crop"); err != nil {
		return nil, err
	}
	for n, set := range sets {
		part := progress.Part(float64(n)/float64(len(sets)), float64(n+1)/float64(len(sets)))
		points, common, err := r.project(ctx, faces, set, part.Part(0, 0.9))
		if err != nil {
			return nil, err
		}
		for _, measure := range Measures() {
			if !slices.Contains(s.Measures, measure) {
				continue
			}
			common.Measure = measure
			matcher, err := r.match(ctx, points, common)
			if err != nil {
				return nil, err
			}
			if r.Matchers = append(r.Matchers, matcher); show != nil {
				snapshot := *r
				snapshot.Partial = true
				show(&snapshot)
			}
		}
	}
	r.Seconds = time.Since(start).Seconds()
	return r, nil
}

// divide chooses the gallery. A photo of someone who is not in it is no probe.
func (r *Result) divide(faces *study.Faces) error {
	if !faces.SubjectsKnown || len(faces.Subjects) < 2 {
		return errors.New("recognition needs photos of at least two known people: choose the subject column under Faces, Import, or give --subject COLUMN")
	}
	bySubject := make([][]int, len(faces.Subjects))
	for sample, subject := range faces.SubjectOf {
		bySubject[subject] = append(bySubject[subject], sample)
	}
	sides, err := r.sides(faces, bySubject)
	if err != nil {
		return err
	}
	strangers := 0
	for _, samples := range bySubject {
		enrolled := slices.ContainsFunc(samples, func(sample int) bool { return sides[sample] == dataset.Positive })
		for _, sample := range samples {
			switch {
			case sides[sample] == dataset.Positive:
				r.Gallery = append(r.Gallery, sample)
			case sides[sample] == dataset.Negative && enrolled:
				r.Probes = append(r.Probes, sample)
			case sides[sample] == dataset.Negative:
				strangers++
			}
		}
	}
	if strangers > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%d test photos show people who are not in the gallery, and were left out.", strangers))
	}
	if len(r.Probes) == 0 {
		return fmt.Errorf("with %s as the gallery, no photo is left to recognise: make the gallery smaller, or add photos of the same people", r.Settings.Gallery())
	}
	if faces.SubjectOf[r.Gallery[0]] == faces.SubjectOf[r.Gallery[len(r.Gallery)-1]] {
		return errors.New("the gallery holds one person only: mark photos of at least two people for training")
	}
	return nil
}

// sides marks each sample Positive for the gallery or Negative for a probe.
func (r *Result) sides(faces *study.Faces, bySubject [][]int) ([]dataset.Truth, error) {
	s, sides := &r.Settings, make([]dataset.Truth, faces.Len())
	if s.Split != "" {
		marked, err := faces.Data.Split(s.Split)
		if err != nil {
			return nil, err
		}
		for sample, row := range faces.Rows {
			sides[sample] = marked[row]
		}
		return sides, nil
	}
	if s.Train == 0 {
		s.Train = max((faces.Len()/len(bySubject)+1)/2, 1)
	}
	random := rand.New(rand.NewPCG(s.Seed, 3))
	for _, samples := range bySubject {
		order := lists.UpTo(len(samples))
		if s.Random {
			order = random.Perm(len(samples))
		}
		for place, i := range order {
			if sides[samples[i]] = dataset.Negative; place < s.Train {
				sides[samples[i]] = dataset.Positive
			}
		}
	}
	return sides, nil
}

// pixels is the extractor of plain eigenfaces.
type pixels int

func (p pixels) Len() int                    { return int(p) }
func (p pixels) Extract(dst, from []float32) { copy(dst, from) }

func (r *Result) orientations(set string) orient.Set {
	switch set {
	case Eigenfaces:
		return 0
	case FullBank:
		return orient.All
	}
	return r.Settings.Orientations
}

func (r *Result) extractor(set string) gabor.Extractor {
	if set == Eigenfaces {
		return pixels(r.Cohort.W * r.Cohort.H)
	}
	return gabor.NewPooled(orient.Wavelets(r.Settings.Tuning, r.orientations(set)), r.Cohort.W, r.Cohort.H, r.Settings.Cell)
}

// project returns every face's place on the gallery's principal components.
func (r *Result) project(ctx context.Context, faces *study.Faces, set string, progress parallel.Progress) (space, Matcher, error) {
	extractor := r.extractor(set)
	m := Matcher{Features: set, Filters: orient.Scales * r.orientations(set).Len(), Length: extractor.Len()}
	x, err := faces.Extract(ctx, m.Length, func() func(dst, pixels []float32) { return r.extractor(set).Extract }, progress.Part(0, 0.7))
	if err != nil {
		return space{}, m, err
	}
	scratch, first := make([]float32, m.Length), faces.NewReader().Pixels(0)
	m.Milliseconds = study.Milliseconds(func() { extractor.Extract(scratch, first) })
	if _, err := x.Centre(ctx, r.Gallery); err != nil {
		return space{}, m, err
	}
	basis, sums, err := pca.Components(ctx, x.Pick(r.Gallery), min(r.Settings.Components, len(r.Gallery)-1), progress.Part(0.7, 1))
	if err != nil {
		return space{}, m, err
	}
	points, err := kernel.Cross(ctx, x, basis)
	if err != nil {
		return space{}, m, err
	}
	return newSpace(points.Pick(r.Gallery), points.Pick(r.Probes), sums), m, nil
}
