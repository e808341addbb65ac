package datasheet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/report"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/agreement"
	"gaborscope/engine/study/confound"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/measure"
)

// FileName is what a datasheet is saved as.
const FileName = "datasheet.html"

// sheet is a datasheet in the making.
type sheet struct {
	*study.Faces
	where  []string
	unit   words.Unit
	labels []study.Grouping // those of few enough values to be counted
}

// Of describes the faces that study.Browse gave for some conditions.
func Of(ctx context.Context, faces *study.Faces, where []string, progress parallel.Progress) (report.Report, error) {
	s := sheet{Faces: faces, where: where, unit: words.UnitOf(faces.Data)}
	for _, column := range faces.Data.Columns {
		if g, err := faces.Divided(column.Name); err == nil && !column.Measured && len(g.Names) <= mostValues {
			s.labels = append(s.labels, g)
		}
	}
	quality, err := s.quality(ctx, progress)
	if err != nil {
		return report.Report{}, err
	}
	copies, err := s.copies(ctx)
	return report.Report{Title: "Datasheet: " + faces.Dataset, Studies: []report.Study{
		s.overview(), s.crossings(), s.gaps(), quality, copies, s.leftOut(), s.raters(), s.corrections(), s.confounds(),
	}}, err
}

// section says so if it has nothing else to say.
func section(name, nothing string, notes []string, figures ...figure.Figure) report.Study {
	notes = lists.AppendNew(nil, notes...)
	if len(notes)+len(figures) == 0 {
		notes = []string{nothing}
	}
	return report.Study{Name: name, Notes: notes, Figures: figures}
}

func tabled(title, caption string, t figure.Table) figure.Figure {
	return figure.Figure{Title: title, Caption: caption, Panels: []figure.Panel{{Table: &t}}}
}

func (s sheet) overview() report.Study {
	d := s.Data
	count := s.unit.Count(s.Len()) + " of " + words.Count(len(s.Subjects), "person") + "."
	if d.Identity() == dataset.IdentityUnknown {
		count = s.unit.Count(s.Len()) + ". Nothing says who is in each, so each counts as a person here."
	}
	notes := []string{
		count,
		words.If(d.HasClips(), "They come from "+words.Count(len(d.OncePerFile(slices.Clone(s.Rows))), "file")+"."),
		words.If(d.Synthetic, "The faces are synthetic: they show no real people."),
		words.If(len(s.where) > 0, "These are the "+s.unit.Plural()+" with "+words.List(s.where)+"."),
		"Credit: " + cmp.Or(d.Credit, "none is recorded. Add the source, the licence and the participants' consent."),
	}
	return section(s.unit.Heading()+" and people", "", notes, s.classes()...)
}

func (s sheet) quality(ctx context.Context, progress parallel.Progress) (report.Study, error) {
	t := figure.Table{Header: []string{"Measure", s.unit.Heading(), "5th percentile", "Median", "95th percentile"}}
	faces := measure.Faces{Data: s.Data, Set: s.Crops, Rows: s.Rows}
	for _, m := range measure.All() {
		if m.Group != measure.Quality && m.Group != measure.Pose {
			continue
		}
		column, err := new(measure.Meter).Column(ctx, m, faces, progress)
		if err != nil {
			return report.Study{}, err
		}
		values := slices.Sorted(slices.Values(slices.DeleteFunc(column.Measures(), math.IsNaN)))
		if len(values) == 0 {
			continue
		}
		row := []string{m.Label(), words.Whole(len(values))}
		for _, share := range []float64{0.05, 0.5, 0.95} {
			row = append(row, words.Signed(stat.Quantile(share, stat.Empirical, values, nil)))
		}
		t.Rows = append(t.Rows, row)
	}
	if t.Rows == nil {
		return section("Pose and quality", "No face could be measured.", nil), nil
	}
	return section("Pose and quality", "", nil, tabled("Pose and quality", "Measured automatically. "+s.Alignment,
		t)), nil
}

// mostListed is the most files or gaps that are named.
const mostListed = 30

func (s sheet) copies(ctx context.Context) (report.Study, error) {
	pairs, err := s.Copies(ctx, func(a, b int) bool {
		return s.Data.Faces[s.Rows[a]].Source() != s.Data.Faces[s.Rows[b]].Source() // a clip's frames are alike
	})
	if len(pairs) == 0 {
		return section("Copies", "No photo was found to be a copy of another.", nil), err
	}
	slices.SortFunc(pairs, func(a, b crops.Pair) int { return cmp.Or(a.A-b.A, a.B-b.B) })
	pairs = slices.Compact(pairs)
	t := figure.Table{Header: []string{"Photo", "Its copy"}}
	for _, pair := range pairs[:min(len(pairs), mostListed)] {
		t.Rows = append(t.Rows, []string{s.Files[pair.A], s.Files[pair.B]})
	}
	notes := []string{"The same or nearly the same picture: " + words.Count(len(pairs), "pair") + " of photos."}
	for _, ids := range s.Joined[:min(len(s.Joined), mostListed)] {
		notes = append(notes, words.If(s.SubjectsKnown,
			words.List(ids)+" share a picture, and count as one person here."))
	}
	caption := words.If(len(pairs) > mostListed, fmt.Sprintf("The first %d pairs.", mostListed))
	return section("Copies", "", notes, tabled("Copies", caption, t)), err
}

func (s sheet) leftOut() report.Study {
	d := s.Data
	byHand := len(lists.Where(d.Faces, d.ExcludedByHand))
	counted := func(n int, reason string) string { return words.If(n > 0, s.unit.Count(n)+reason) }
	notes := []string{
		counted(byHand, " excluded by the curator, and not counted anywhere on this page."),
		counted(len(d.Faces)-byHand-s.Len(), " outside the conditions, and not counted anywhere on this page."),
	}
	kinds := map[crops.Kind]int{}
	for _, row := range s.Rows {
		crop := &s.Crops.Faces[row]
		if problem := cmp.Or(crop.Problem, crop.Doubt()); problem != nil {
			kinds[problem.Kind()]++
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		notes = append(notes, counted(kinds[kind], " in the set, but not measured: "+string(kind)+"."))
	}
	unmatched := len(d.Import.UnmatchedRows)
	notes = append(notes, words.If(unmatched > 0, words.Count(unmatched, "row")+" of the tables matched no file."))
	return section("Left out", "Nothing was left out.", notes)
}

func (s sheet) raters() report.Study {
	var notes []string
	for _, account := range s.Data.Import.Accounts {
		account.RatersLeftOut = nil // their names are not for publishing
		notes = append(notes, words.If(account.Summary != dataset.AsWritten, account.String()))
	}
	left := s.RatersLeftOut
	notes = append(notes, words.If(left > 0, "The answers of "+words.Count(left, "rater")+" were left out."))
	chosen := s.Data.Only(s.Rows) // agreement passes over the excluded
	notes = append(notes, words.Each(agreement.Compare(chosen, s.Data.Judged()), report.AgreementMethods)...)
	return section("Raters and agreement", "No label is known to come from more than one rater.", notes)
}

func (s sheet) corrections() report.Study {
	all, prompted := map[string]int{}, map[string]int{}
	for _, c := range s.Data.Corrections {
		if _, isChosen := slices.BinarySearch(s.Rows, c.Face); isChosen {
			all[c.Subject()]++
			if c.Prompted {
				prompted[c.Subject()]++
			}
		}
	}
	notes := words.Each(slices.Sorted(maps.Keys(all)), func(what string) string {
		return fmt.Sprintf("%s was set or corrected on %s%s.", what, words.Count(all[what], "face"),
			words.If(prompted[what] > 0, fmt.Sprintf(", %d of them at the program's suggestion", prompted[what])))
	})
	return section("Corrections", "Nothing was changed after the import.", notes)
}

// confounds gives a tie between two labels once.
func (s sheet) confounds() report.Study {
	var questions []confound.Question
	for _, g := range s.labels {
		if len(g.Names) < 2 || len(g.Names) > study.MostValues {
			continue
		}
		groups := make([]study.Group, len(g.Names))
		for place, samples := range lists.Members(g.Of, len(groups)) {
			groups[place] = study.Group{Name: g.Names[place], Samples: samples}
		}
		questions = append(questions, confound.OfGroups(s.Faces, g.Column, groups)...)
	}
	pair := func(c study.Confound) [2]string { return [2]string{min(c.Label, c.With), max(c.Label, c.With)} }
	ties := lists.Distinct(confound.Find(s.Faces, questions), pair)
	notes := lists.Map(ties, func(c study.Confound) string { return words.Confound(&s.Cohort, c) })
	return section("Confounds", "No label was found to go with another, or with pose, size or light. "+
		"With few people, only a strong tie would be found.", brief(notes))
}

func brief(notes []string) []string { return words.AtMost(notes, mostListed, "There are %d more.") }
