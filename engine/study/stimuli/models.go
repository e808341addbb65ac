package stimuli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/confound"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
)

// Opener opens the second dataset, from which groups may be drawn.
type Opener func(ctx context.Context, path string) (*dataset.Dataset, error)

// Origin says what an average was made of.
type Origin struct {
	Name   string `json:"name"`
	Photos int    `json:"photos"`
	People int    `json:"people"`
	Credit string `json:"credit,omitempty"` // of another dataset
}

// models are the faces that a change draws on. They are never changed once made.
type models struct {
	difference difference
	average    average.Sitter
	coarse     average.Sitter // of a hybrid
	ends       []*sitting     // of a morph
	endFaces   *study.Faces
	origins    []Origin
	confounds  []study.Confound
}

// modeller makes the models of some settings.
type modeller struct {
	Settings
	models
	data     *dataset.Dataset
	chosen   *study.Faces // all that Where chooses, if they are loaded already
	open     Opener
	progress parallel.Progress
}

func (m *modeller) make(ctx context.Context) (_ *models, err error) {
	switch m.Change.Kind {
	case Along:
		err = m.makeDifference(ctx)
	case Average:
		m.average, err = m.sitterOf(ctx, End{AverageOf: Everyone})
	case Morph:
		err = m.makeEnds(ctx)
	}
	if err == nil && m.IsHybrid() {
		m.coarse, err = m.sitterOf(ctx, m.Hybrid.With)
	}
	return &m.models, err
}

// averageSize is the side of an average whole head that is as sharp as the stimuli.
func (s Settings) averageSize() int {
	const eyeDistancesAcross = 4.8
	enlargement := max(float64(s.Size)/float64(max(s.Frame.W, s.Frame.H)), 1)
	return min(int(eyeDistancesAcross*enlargement*s.Frame.EyeDistance), MostSize)
}

// load returns the faces that meet some conditions and can be warped.
func (m *modeller) load(ctx context.Context, d *dataset.Dataset, where []string) (*study.Faces, []int, error) {
	faces := m.chosen
	if faces == nil || faces.AsIs || d != m.data || !slices.Equal(where, m.Where) {
		s := study.Selection{Where: where, Align: crops.ByFace, Frame: face.DetectionFrame(), EveryPhoto: true}
		var err error
		if faces, err = study.Load(ctx, d, s, m.progress.Part(0, 0.4)); err != nil {
			return nil, nil, err
		}
	}
	return faces, soundAmong(faces, faces.Rows), nil
}

// soundAmong returns the samples that are of these rows and can be warped.
func soundAmong(faces *study.Faces, rows []int) []int {
	return lists.Where(faces.Rows, func(row int) bool {
		_, isAmong := slices.BinarySearch(rows, row)
		return isAmong && Unsound(&faces.Crops.Faces[row]) == nil
	})
}

// columnIn returns the column that a condition is about.
func columnIn(d *dataset.Dataset, condition string) int {
	if at := d.ColumnIndex(condition); at >= 0 {
		return at
	}
	column, _, _ := d.ConditionParts(condition)
	return d.ColumnIndex(strings.TrimSpace(column))
}

// apartFrom drops the conditions on the column of another, so that women alone can be changed towards men.
func apartFrom(d *dataset.Dataset, where []string, condition string) []string {
	column := columnIn(d, condition)
	return slices.DeleteFunc(slices.Clone(where), func(c string) bool {
		return column >= 0 && columnIn(d, c) == column
	})
}

func (m *modeller) makeDifference(ctx context.Context) (err error) {
	g, d := m.Change.Groups, m.data
	if g.Dataset != "" {
		if d, err = m.open(ctx, g.Dataset); err != nil {
			return fmt.Errorf("the dataset of the groups: %w", err)
		}
	} else if len(g.Where) == 0 {
		g.Where = apartFrom(d, m.Where, g.Along)
	}
	faces, sound, err := m.load(ctx, d, g.Where)
	if err != nil {
		return err
	}
	groups, err := g.among(faces, sound)
	if err != nil {
		return err
	}
	const size = 512 // the difference of two averages is smooth
	heads, err := m.averageGroups(ctx, faces, groups, size)
	if err != nil {
		return err
	}
	if err := average.CheckMorph(heads[0], heads[1]); err != nil {
		return err
	}
	m.difference = differenceOf(heads[0], heads[1])
	if column := columnIn(faces.Data, g.Along); column >= 0 {
		by := faces.Data.Columns[column].Name
		m.confounds = confound.Find(faces, confound.OfGroups(faces, by, groups))
		m.origins[0].Name, m.origins[1].Name = cmp.Or(g.Against,
			study.GroupName(by, groups[0].Name)), study.GroupName(by, groups[1].Name)
	}
	for i := 0; i < len(groups) && g.Dataset != ""; i++ {
		m.origins[i].Name += " in " + d.Name
		m.origins[i].Credit = d.Credit
	}
	return nil
}

// among returns the group at the negative end, and then that at the positive one.
func (g Groups) among(faces *study.Faces, sound []int) ([]study.Group, error) {
	if column, err := faces.Data.Column(g.Along); err == nil && column.Kind == dataset.Number {
		return average.Extremes(faces, sound, g.Along, g.Extremes)
	}
	towards, err := faces.Data.Targets(g.Along, lists.Pick(faces.Rows, sound))
	if err != nil || len(sound) == 0 {
		return nil, g.explain(faces, err)
	}
	if len(towards) > 1 {
		return nil, fmt.Errorf("%s has more than two values; name one, as in %s", g.Along, towards[0].Name)
	}
	t := towards[0]
	groups := []study.Group{{Name: t.Negative}, {Name: t.Positive}}
	isAgainst := slices.Repeat([]dataset.Truth{dataset.Positive}, len(t.Truth))
	if g.Against != "" {
		groups[0].Name = g.Against
		if isAgainst, err = faces.Data.Meeting(g.Against); err != nil {
			return nil, err
		}
	}
	for _, sample := range sound {
		switch row := faces.Rows[sample]; {
		case t.Truth[row] == dataset.Positive:
			groups[1].Samples = append(groups[1].Samples, sample)
		case t.Truth[row] == dataset.Negative && isAgainst[row] == dataset.Positive:
			groups[0].Samples = append(groups[0].Samples, sample)
		}
	}
	return groups, nil
}

// explain tells a condition that cannot be read from one that divides nobody.
func (g Groups) explain(faces *study.Faces, err error) error {
	if _, unread := faces.Data.Meeting(g.Along); unread != nil && faces.Data.ColumnIndex(g.Along) < 0 && err != nil {
		return err
	}
	return fmt.Errorf("%s does not make two groups of the faces that can be warped, which are those seen whole "+
		"and from the front", g.Along)
}

func (m *modeller) averageGroups(ctx context.Context, faces *study.Faces, groups []study.Group,
	size int) ([]average.Sharp, error) {
	for _, g := range groups {
		if len(g.Samples) == 0 {
			return nil, fmt.Errorf("%s has no face that is seen whole and from the front", g.Name)
		}
	}
	samples := lists.Map(groups, func(g study.Group) []int { return g.Samples })
	heads, err := average.Heads(ctx, faces, samples, size, m.progress.Part(0.4, 1))
	for i, h := range heads {
		people := len(faces.Subset(h.Samples).Subjects)
		m.origins = append(m.origins, Origin{Name: groups[i].Name, Photos: len(h.Samples), People: people})
	}
	return heads, err
}
