package charts

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
)

// crowd has 40 labels of every kind, some unknown, and people with one to a few photos.
func crowd(faces int) *dataset.Dataset {
	random := rand.New(rand.NewPCG(1, 2))
	d := &dataset.Dataset{Name: "crowd", SubjectFrom: "a column"}
	for i := range faces {
		d.Faces = append(d.Faces, dataset.Face{File: fmt.Sprint(i), Subject: fmt.Sprint("s", random.IntN(faces/3))})
	}
	add := func(name string, kind dataset.Kind, present string, value func() string) {
		c := dataset.Column{Name: name, Kind: kind, Present: present, Values: make([]string, faces)}
		for i := range c.Values {
			if random.IntN(10) > 0 {
				c.Values[i] = value()
			}
		}
		d.Columns = append(d.Columns, c)
	}
	for n := range 32 {
		oneInMany := func() string { return strconv.Itoa(random.IntN(2+n) / (1 + n)) }
		add(fmt.Sprint("flag", n), dataset.Binary, "", oneInMany)
	}
	add("AU4", dataset.Number, ">=2", func() string { return strconv.Itoa(random.IntN(6)) })
	add("age", dataset.Number, "", func() string { return strconv.Itoa(18 + random.IntN(60)) })
	add("rating", dataset.Number, "", func() string { return plain(float64(random.IntN(16)-3) / 10) })
	add("score", dataset.Number, "", func() string { return strconv.Itoa(1 + random.IntN(7)) })
	add("constant", dataset.Number, "", func() string { return "3" })
	add("empty", dataset.Category, "", func() string { return "" })
	add("view", dataset.Category, "", func() string { return []string{"front", "left"}[random.IntN(2)] })
	add("town", dataset.Category, "", func() string { return fmt.Sprint("town", random.IntN(50)) })
	return d
}

func TestAClickSelectsTheFacesThatABarCounts(t *testing.T) {
	d := crowd(600)
	for _, id := range []string{"label-counts", "label-counts-2"} {
		v := made(t, id, Dataset(d)...)
		drawAndPoint(t, v)
		for n, p := range v.Figure.Panels {
			counts, total := p.Chart.Series[0].Y, 0
			if len(p.Chart.Y.Categories) > 0 {
				counts = p.Chart.Series[0].X
			}
			for i, count := range counts {
				total += int(count)
				pick, _ := v.Point(figure.Hit{Panel: n, Point: i})
				faces, err := d.Where(pick.Where)
				if count > 0 && (err != nil || len(faces) != int(count)) || count == 0 && pick.Where != nil {
					t.Errorf("a bar of %g in %s selects %d faces by %q: %v",
						count, p.Title, len(faces), pick.Where, err)
				}
			}
			c, err := d.Column(p.Title)
			empty := func(v string) bool { return v == "" }
			if err == nil && total != len(slices.DeleteFunc(slices.Clone(c.Values), empty)) {
				t.Errorf("the bars of %s hold %d faces, which is not all that have a value", p.Title, total)
			}
		}
	}
}

func TestCooccurrenceIsAShareOfTheRow(t *testing.T) {
	d := crowd(600)
	v := made(t, "co-occurrence", Dataset(d)...)
	table := v.Figure.Panels[0].Table
	commonest := slices.Contains(table.Header, "AU4") && !slices.Contains(table.Header, "flag31")
	if len(table.Rows) != mostCrossed || !commonest {
		t.Fatalf("the commonest labels are not %q", table.Header)
	}
	row, _ := v.Point(figure.Hit{Row: 2, Column: 0})
	cell, _ := v.Point(figure.Hit{Row: 2, Column: 1})
	want := float64(len(must(d.Where(cell.Where)))) / float64(len(must(d.Where(row.Where))))
	if len(cell.Where) != 2 || !near(table.Shade[2][1], want) {
		t.Errorf("the cell for %q is %g, not %g", cell.Where, table.Shade[2][1], want)
	}
}

func TestManyPeopleAreCountedByTheirPhotos(t *testing.T) {
	d := crowd(600)
	v := made(t, "faces-per-subject", Dataset(d)...)
	s := v.Figure.Panels[0].Chart.Series[0]
	photos := 0
	for i, people := range s.Y {
		pick, _ := v.Point(figure.Hit{Point: i})
		photos += int(people * s.X[i])
		if people > 0 && len(must(d.Where(pick.Where))) != int(people*s.X[i]) {
			t.Errorf("%q selects the wrong faces", pick.Text)
		}
	}
	if photos != len(d.Faces) {
		t.Errorf("the bars hold %d photos", photos)
	}
}

func BenchmarkLargeDataset(b *testing.B) {
	for _, item := range Dataset(crowd(50_000)) {
		b.Run(item.ID, func(b *testing.B) {
			for b.Loop() {
				must(item.Make(b.Context()))
			}
		})
	}
}
