package crops

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gaborscope/engine/dataset"
)

// Finding is one reason to look at a face again.
type Finding struct {
	Face    int
	Problem Problem
	// Kind and Detail repeat the Problem's as text.
	Kind, Detail string
}

// NewFinding returns the finding that a face has a problem.
func NewFinding(face int, p Problem) Finding { return Finding{face, p, string(p.Kind()), p.Detail()} }

// String describes the finding's problem.
func (f Finding) String() string { return Describe(f.Problem) }

// Health lists what deserves a second look in set, which was made from d: by face, and the gravest first.
// Excluded faces are not compared with the others, so excluding one of two twins settles both.
func Health(ctx context.Context, d *dataset.Dataset, set *Set) ([]Finding, error) {
	if len(set.Faces) != len(d.Faces) {
		return nil, errors.New("the faces belong to another dataset")
	}
	var findings []Finding
	for i := range set.Faces {
		if problem := set.Faces[i].Problem; problem != nil {
			findings = append(findings, NewFinding(i, problem))
		}
	}
	findings = append(findings, duplicates(d, set)...)
	for i := range set.Faces {
		if set.Faces[i].Doubtful {
			findings = append(findings, NewFinding(i, UnsureEyes))
		}
	}
	unusual, err := outliers(ctx, d, set)
	if err != nil {
		return nil, err
	}
	findings = append(findings, unusual...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Face, b.Face) })
	return findings, nil
}

// duplicates pairs each copy of a picture with the first, and the first with the second.
func duplicates(d *dataset.Dataset, set *Set) (findings []Finding) {
	first, told := make(map[Hash]int, len(set.Faces)), map[int]bool{}
	for i := range set.Faces {
		crop := &set.Faces[i]
		if !crop.readable() || d.Faces[i].Excluded || crop.Problem == BlankImage || crop.Problem == BlankFace {
			continue
		}
		twin, seen := first[crop.Hash]
		if !seen {
			first[crop.Hash] = i
			continue
		}
		findings = append(findings, duplicate(d, i, twin))
		if !told[twin] {
			findings, told[twin] = append(findings, duplicate(d, twin, i)), true
		}
	}
	return findings
}

func duplicate(d *dataset.Dataset, i, twin int) Finding {
	a, b := d.Faces[i], d.Faces[twin]
	problem := Copy{Of: b.File}
	if a.Subject != b.Subject && !a.Anonymous && !b.Anonymous {
		problem.Subjects = [2]string{a.Subject, b.Subject}
	}
	for _, c := range d.Columns {
		values := [2]string{c.Values[i], c.Values[twin]}
		if values[0] != values[1] && !slices.Contains(values[:], "") {
			problem.Column, problem.Values = c.Name, values
			break
		}
	}
	return NewFinding(i, problem)
}
