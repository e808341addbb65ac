package tuning

import (
	"cmp"
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
	"gaborscope/engine/study/regress"
)

// Result is a finished map, or a snapshot of one.
type Result struct {
	study.Record
	Settings Settings       `json:"settings"`
	Label    regress.Tested `json:"label"`
	Average  []float32      `json:"average"`
	Cells    []Cell         `json:"cells"`   // by scale, the finest first, and then by orientation
	Regions  []Region       `json:"regions"` // row by row
	// Threshold is the score above which a cell or region survives the correction for all of them.
	Threshold float64 `json:"threshold"`
	// The profiles are means over cells. They and the comparison are there once every cell is.
	ByOrientation      []eval.Contrast `json:"by_orientation"`
	ByScale            []eval.Contrast `json:"by_scale"`
	HorizontalVertical eval.Contrast   `json:"horizontal_less_vertical"`
	Rank               int             `json:"rank,omitempty"` // to which features were reduced; 0 if they were not
}

// Evidence is how much a part of the face carries by itself.
type Evidence struct {
	Score   float64 `json:"score"` // the correlation of held-out predictions with the label
	P       float64 `json:"p"`     // corrected; 0 in a snapshot
	Pending bool    `json:"-"`     // a snapshot has no score for it yet
}

// Survives reports whether chance seldom does as well anywhere in the map.
func (e Evidence) Survives() bool { return e.P > 0 && e.P <= regress.Level }

// Cell is one filter's band.
type Cell struct {
	Angle         float64 `json:"angle"`           // degrees: 0 is vertical stripes, and 90 horizontal ones
	Wavelength    float64 `json:"wavelength"`      // pixels
	CyclesPerFace float64 `json:"cycles_per_face"` // across the width of the crop
	Evidence
}

// Region is a patch of the face about a centre, in pixels from the top left corner.
type Region struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Evidence
}

// Cell returns the cell of one scale and orientation.
func (r *Result) Cell(scale, orientation int) Cell {
	return r.Cells[scale*r.Settings.Orientations+orientation]
}

// Vertical is the orientation whose stripes are upright.
const Vertical = 0

// Horizontal is the orientation whose stripes are level.
func (r *Result) Horizontal() int { return r.Settings.Orientations / 2 }

// BestCell is the cell that carries most.
func (r *Result) BestCell() Cell {
	return slices.MaxFunc(r.Cells, func(a, b Cell) int { return cmp.Compare(a.Score, b.Score) })
}

// BestRegion is the region that carries most.
func (r *Result) BestRegion() Region {
	return slices.MaxFunc(r.Regions, func(a, b Region) int { return cmp.Compare(a.Score, b.Score) })
}

// Survivors counts the cells and regions that survive correction.
func (r *Result) Survivors() (cells, regions int) {
	for _, cell := range r.Cells {
		if cell.Survives() {
			cells++
		}
	}
	for _, region := range r.Regions {
		if region.Survives() {
			regions++
		}
	}
	return cells, regions
}

// Validation is how the faces were held out.
func (r *Result) Validation() study.Validation { return r.Settings.For(len(r.Cohort.Subjects)) }

// Used is the cohort of the faces that had the label.
func (r *Result) Used() study.Cohort { return r.Label.Used(r.Cohort) }
