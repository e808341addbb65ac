package recognise

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

// ErrTooFewPeople is the refusal to recognise anyone unless two or more people are known.
var ErrTooFewPeople = errors.New("recognition needs photos of at least two known people")

// divide chooses the gallery. A photo of someone who is not in it is no probe.
func (r *Result) divide(ctx context.Context, faces *study.Faces) error {
	if !faces.SubjectsKnown || len(faces.Subjects) < 2 {
		return ErrTooFewPeople
	}
	bySubject := lists.Members(faces.SubjectOf, len(faces.Subjects))
	sides, err := r.sides(faces, bySubject)
	if err != nil {
		return err
	}
	copied, err := faces.CopiedProbes(ctx, sides)
	if err != nil {
		return err
	}
	for _, sample := range copied {
		sides[sample] = dataset.Unknown
	}
	if len(copied) > 0 {
		r.Note(study.Note{Kind: study.CopiedProbes, Count: len(copied)})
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
		r.Note(study.Note{Kind: study.Strangers, Count: strangers})
	}
	hasSeveral := func(samples []int) bool { return len(byFile(faces, samples)) > 1 }
	if !slices.ContainsFunc(bySubject, hasSeveral) {
		return errors.New("recognising needs two photos or two clips of the same person, and nobody has two")
	}
	if len(r.Probes) == 0 {
		return fmt.Errorf("with %s as the gallery, no photo is left to recognise: make the gallery smaller, or "+
			"add photos of the same people", r.Enrolled())
	}
	if faces.SubjectOf[r.Gallery[0]] == faces.SubjectOf[r.Gallery[len(r.Gallery)-1]] {
		return errors.New("the gallery holds one person only: mark photos of at least two people for training")
	}
	return nil
}

// sides marks each sample Positive for the gallery or Negative for a probe.
func (r *Result) sides(faces *study.Faces, bySubject [][]int) ([]dataset.Truth, error) {
	s := &r.Settings
	if s.Split != "" {
		marked, err := faces.Data.Split(s.Split)
		if err != nil {
			return nil, err
		}
		return lists.Pick(marked, faces.Rows), nil
	}
	files := lists.Map(bySubject, func(samples []int) [][]int { return byFile(faces, samples) })
	if s.Train == 0 {
		s.Train = (len(slices.Concat(files...))/len(bySubject) + 1) / 2
	}
	sides := slices.Repeat([]dataset.Truth{dataset.Negative}, faces.Len())
	random := rand.New(rand.NewPCG(s.Seed, 3))
	for _, own := range files {
		if s.Random {
			own = lists.Pick(own, random.Perm(len(own)))
		}
		for _, sample := range slices.Concat(own[:min(s.Train, len(own))]...) {
			sides[sample] = dataset.Positive
		}
	}
	return sides, nil
}

// byFile groups samples that are in order by their photo or clip, since a clip is enrolled whole or not at all.
func byFile(faces *study.Faces, samples []int) (files [][]int) {
	source := func(sample int) string { return faces.Data.Faces[faces.Rows[sample]].Source() }
	for i, sample := range samples {
		if i == 0 || source(sample) != source(samples[i-1]) {
			files = append(files, nil)
		}
		files[len(files)-1] = append(files[len(files)-1], sample)
	}
	return files
}
