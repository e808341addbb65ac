package stimuli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/head"
)

// rowsOf returns the photos that an end is made of.
func (m *modeller) rowsOf(e End) ([]int, error) {
	switch {
	case e.Photo != "":
		row, err := FindPhoto(m.data, e.Photo)
		return []int{row}, err
	case e.AverageOf == Everyone:
		return m.data.Where(m.Where)
	}
	return m.data.Where(append(apartFrom(m.data, m.Where, e.AverageOf), e.AverageOf))
}

// FindPhoto returns the row of a photo that is named by its path, or by the end of that if no other ends so.
func FindPhoto(d *dataset.Dataset, name string) (int, error) {
	slashed := "/" + strings.TrimPrefix(filepath.ToSlash(name), "./")
	rows := lists.Where(d.Faces, func(f dataset.Face) bool {
		return strings.HasSuffix("/"+filepath.ToSlash(d.Root)+"/"+f.File, slashed)
	})
	if row, isExact := d.Find(slashed[1:]); isExact {
		rows = []int{row}
	}
	switch {
	case len(rows) == 0:
		return 0, fmt.Errorf("%s is not a photo of this dataset", name)
	case len(rows) > 1:
		return 0, fmt.Errorf("%s could be %s or %s: give its folder too", name, d.Faces[rows[0]].File,
			d.Faces[rows[1]].File)
	case d.ExcludedByHand(d.Faces[rows[0]]):
		return 0, fmt.Errorf("%s has been excluded", name)
	}
	return rows[0], nil
}

// sitEnds loads the photos of some ends and no others, and makes the head of each.
func (m *modeller) sitEnds(ctx context.Context, ends ...End) (*study.Faces, []*sitting, error) {
	rows := make([][]int, len(ends))
	for i, e := range ends {
		var err error
		if rows[i], err = m.rowsOf(e); err != nil {
			return nil, nil, err
		}
	}
	s := study.Selection{Align: crops.ByFace, Frame: m.Frame, EveryPhoto: true}
	faces, err := loadRows(ctx, m.data, slices.Concat(rows...), s, m.progress.Part(0, 0.4))
	if err != nil {
		return nil, nil, err
	}
	sittings := make([]*sitting, len(ends))
	for i, e := range ends {
		if sittings[i], err = m.sitEnd(ctx, faces, e, rows[i]); err != nil {
			return nil, nil, err
		}
	}
	return faces, sittings, nil
}

func (m *modeller) sitEnd(ctx context.Context, faces *study.Faces, e End, rows []int) (*sitting, error) {
	if e.Photo != "" {
		crop := &faces.Crops.Faces[rows[0]]
		if err := Unsound(crop); err != nil {
			return nil, fmt.Errorf("%s cannot be used: %w", e, err)
		}
		sitter, err := average.Sit(faces.Data, faces.Crops, rows[0])
		return &sitting{Sitter: sitter, eyes: crop.Anchor, yaw: crop.Mesh.Yaw}, err
	}
	group := study.Group{Name: e.AverageOf, Samples: soundAmong(faces, rows)}
	heads, err := m.averageGroups(ctx, faces, []study.Group{group}, m.averageSize())
	if err != nil {
		return nil, err
	}
	h := heads[0]
	eyes := face.Eyes{Left: h.Shape[0], Right: h.Shape[1]}
	sitter := average.Sitter{Photo: h.Picture, Shape: h.Shape, Matte: head.FindMatte(h.Picture, eyes)}
	return &sitting{Sitter: sitter, eyes: eyes, yaw: h.Yaw}, nil
}

func (m *modeller) sitterOf(ctx context.Context, e End) (average.Sitter, error) {
	_, sittings, err := m.sitEnds(ctx, e)
	if err != nil {
		return average.Sitter{}, err
	}
	return sittings[0].Sitter, nil
}

func (m *modeller) makeEnds(ctx context.Context) (err error) {
	m.endFaces, m.ends, err = m.sitEnds(ctx, m.Change.First, m.Change.Last)
	if err != nil {
		return err
	}
	return average.CheckSameView(m.ends[0].yaw, m.ends[1].yaw, MostTurn)
}

// loadRows loads some faces of a dataset, whatever the conditions.
func loadRows(ctx context.Context, d *dataset.Dataset, rows []int, s study.Selection,
	progress parallel.Progress) (*study.Faces, error) {
	s.Where = nil
	return study.Load(ctx, d.Only(rows), s, progress)
}
