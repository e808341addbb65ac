package crops

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"gaborscope/engine/dataset"
)

// Finding is one reason to look at a face again.
type Finding struct {
	Face         int
	Kind, Detail string
}

// String returns the finding in the form of a Crop.Problem.
func (f Finding) String() string { return problem(f.Kind, f.Detail) }

// The kinds of Finding besides those of Crop.Problem. They leave a face usable.
const (
	Duplicate      = "duplicate"
	DoubtfulEyes   = "doubtful eyes"
	FarFromAverage = "far from average"
)

// Health lists what deserves a second look in set, which was made from d: by face, and the gravest first.
// Excluded faces are not compared with the others, so excluding one of two twins settles both.
func Health(ctx context.Context, d *dataset.Dataset, set *Set) ([]Finding, error) {
	if len(set.Faces) != len(d.Faces) {
		return nil, errors.New("the faces belong to another dataset")
	}
	var findings []Finding
	for i := range set.Faces {
		if kind, cause, found := strings.Cut(set.Faces[i].Problem, ": "); found {
			findings = append(findings, Finding{i, kind, cause})
		}
	}
	findings = append(findings, duplicates(d, set)...)
	for i := range set.Faces {
		if set.Faces[i].Doubtful {
			findings = append(findings, Finding{i, DoubtfulEyes, "they were hard to find, so check the markers"})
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
		if !crop.readable() || d.Faces[i].Excluded || strings.HasPrefix(crop.Problem, Blank) {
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
	detail := "the same picture as " + b.File
	if a.Subject != b.Subject && !a.Anonymous && !b.Anonymous {
		return Finding{i, Duplicate, detail + ", across subjects (" + a.Subject + " and " + b.Subject + ")"}
	}
	for _, c := range d.Columns {
		if mine, its := c.Values[i], c.Values[twin]; mine != its && mine != "" && its != "" {
			return Finding{i, Duplicate, detail + ", across conditions (" + c.Name + " is " + mine + " and " + its + ")"}
		}
	}
	return Finding{i, Duplicate, detail}
}
