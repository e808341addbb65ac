package crops

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gaborscope/engine/data/dataset"
)

// Finding is one reason to look at a face again.
type Finding struct {
	Face    int
	Problem Problem
}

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
		problem := set.Faces[i].Problem
		if problem != nil {
			findings = append(findings, Finding{i, problem})
		}
	}
	twins, distinct := duplicates(d, set)
	near, err := nearCopies(ctx, d, set, distinct)
	if err != nil {
		return nil, err
	}
	findings = append(findings, twins...)
	for i := range set.Faces {
		for _, remark := range set.Faces[i].remarks(!set.AsIs) {
			findings = append(findings, Finding{i, remark})
		}
	}
	unusual, err := outliers(ctx, d, set)
	if err != nil {
		return nil, err
	}
	findings = slices.Concat(findings, near, unusual)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Face, b.Face) })
	return findings, nil
}

// Doubt returns why a face is held back until it is accepted, or nil.
func (c *Crop) Doubt() Problem {
	switch {
	case !c.Doubtful:
		return nil
	case c.Check.Outcome == Disagree:
		return c.Check
	}
	return UnsureEyes
}

// remarks are the problems of a face that has a crop all the same.
func (c *Crop) remarks(aligned bool) (remarks []Problem) {
	if c.Doubtful {
		remarks = append(remarks, c.Doubt())
	}
	if c.EyesFrom == Found && len(c.Others) > 0 {
		remarks = append(remarks, Company(len(c.Others)))
	}
	if c.Check.Mended() && aligned {
		remarks = append(remarks, c.Check)
	}
	return remarks
}

// duplicates pairs each exact copy of a picture with the first, and the first with the second.
// It also returns the usable faces that repeat no other.
func duplicates(d *dataset.Dataset, set *Set) (findings []Finding, distinct []int) {
	first := make(map[Hash]int, len(set.Faces))
	told := map[int]bool{}
	for i := range set.Faces {
		crop := &set.Faces[i]
		if !crop.readable() || d.Faces[i].Excluded || crop.Problem == BlankImage || crop.Problem == BlankFace {
			continue
		}
		twin, seen := first[crop.Hash]
		if !seen {
			first[crop.Hash] = i
			if set.Usable(i) {
				distinct = append(distinct, i)
			}
			continue
		}
		findings = append(findings, Finding{i, copyOf(d, i, twin)})
		if !told[twin] {
			findings = append(findings, Finding{twin, copyOf(d, twin, i)})
			told[twin] = true
		}
	}
	return findings, distinct
}

// nearCopies gives each near copy one finding, which names a copy under another subject if there is one.
func nearCopies(ctx context.Context, d *dataset.Dataset, set *Set, rows []int) ([]Finding, error) {
	search, err := set.SearchCopies(ctx, rows)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	told := map[int]bool{}
	tell := func(i, twin int) {
		if !told[i] {
			told[i] = true
			problem := copyOf(d, i, twin)
			problem.Near = true
			findings = append(findings, Finding{i, problem})
		}
	}
	for _, oneSubject := range []bool{false, true} {
		pairs, err := search.Between(ctx, func(a, b int) bool {
			return (d.Faces[rows[a]].Subject == d.Faces[rows[b]].Subject) == oneSubject
		})
		if err != nil {
			return nil, err
		}
		for _, pair := range pairs {
			tell(rows[pair.A], rows[pair.B])
			tell(rows[pair.B], rows[pair.A])
		}
	}
	return findings, nil
}

func copyOf(d *dataset.Dataset, i, twin int) Copy {
	a, b := d.Faces[i], d.Faces[twin]
	problem := Copy{Of: b.File}
	if a.Subject != b.Subject && !a.Anonymous && !b.Anonymous {
		problem.Subjects = [2]string{a.Subject, b.Subject}
	}
	for _, c := range d.Columns {
		values := [2]string{c.Values[i], c.Values[twin]}
		if !c.Measured && values[0] != values[1] && !slices.Contains(values[:], "") {
			problem.Column, problem.Values = c.Name, values
			break
		}
	}
	return problem
}
