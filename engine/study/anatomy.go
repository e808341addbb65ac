package study

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/mesh"
	"gaborscope/engine/vision/warp"
)

// Anatomy is where the faces lie in their crops. It is zero if most of them could not be found.
type Anatomy struct {
	Width   float64    // the median from cheek to cheek, in pixels of a crop, as if the heads faced the camera
	Shape   warp.Shape // the mean of the Typical faces' surface points, in a crop
	Typical []Sitter   // a photo each of a few people, whose heads are turned as most are
}

// Sitter is a face's points.
type Sitter struct {
	Row             int // in Data.Faces
	InPhoto, inCrop warp.Shape
	yaw, width      float64
}

// smallestSought is the side, in pixels, of the smallest image in which a face could be measured.
const smallestSought = 32

// Anatomy measures some samples. In images that are taken as they are, it looks for a few of the faces only.
func (f *Faces) Anatomy(ctx context.Context, samples []int) (a Anatomy, err error) {
	const mostMeasured, mostSought, mostTypical = 1000, 24, 16
	rows := lists.Pick(f.Rows, slices.Sorted(slices.Values(samples)))
	rows = scattered(rows, mostMeasured)
	set := f.Crops
	if !set.HasMeshes() {
		if min(f.W, f.H) < smallestSought {
			return a, nil
		}
		rows = scattered(rows, mostSought)
		set, err = crops.Load(ctx, f.Data, rows, crops.Settings{Align: crops.ByFace, Frame: f.frame}, parallel.Silent)
		if err != nil {
			return a, ctx.Err() // that no face is found is no fault
		}
	}
	frame := f.frame
	frame.W, frame.H = f.W, f.H
	var sitters []Sitter
	for _, row := range rows {
		if points := set.Mesh(row); points != nil {
			sitters = append(sitters, newSitter(row, points, f.Placement(row, frame)))
		}
	}
	if 2*len(sitters) <= len(rows) {
		return a, nil
	}
	a.Width = lists.Median(lists.Map(sitters, func(s Sitter) float64 { return s.width }))
	usual := lists.Median(lists.Map(sitters, func(s Sitter) float64 { return s.yaw }))
	slices.SortStableFunc(sitters, func(s, t Sitter) int {
		return cmp.Compare(math.Abs(s.yaw-usual), math.Abs(t.yaw-usual))
	})
	person := func(s Sitter) string { return f.Data.Faces[s.Row].Subject }
	a.Typical = lists.First(lists.Distinct(sitters, person), mostTypical)
	a.Shape = warp.Average(slices.Values(lists.Map(a.Typical, func(s Sitter) warp.Shape { return s.inCrop })))
	return a, nil
}

func newSitter(row int, points *mesh.Face, placement align.Placement) Sitter {
	const leftCheek, rightCheek = 234, 454
	left, right := points.Points[leftCheek], points.Points[rightCheek]
	width := math.Hypot(left.Flat().Distance(right.Flat()), float64(left.Z-right.Z))
	inPhoto := warp.Shape(points.Surface())
	return Sitter{
		Row: row, InPhoto: inPhoto, inCrop: inPhoto.Moved(placement.InCrop),
		yaw: points.Yaw, width: width / placement.Across.Distance(face.Point{}),
	}
}

// Placement is where a picture of a face of Data, in the crops' frame or an enlargement of it, lies in its photo.
func (f *Faces) Placement(row int, frame face.Frame) align.Placement {
	crop := &f.Crops.Faces[row]
	if !f.AsIs {
		return align.Place(crop.Anchor, frame)
	}
	step := float64(crop.Hash.Size.X) / float64(frame.W)
	first := (step - 1) / 2
	return align.Placement{Origin: face.Point{X: first, Y: first}, Across: face.Point{X: step}}
}

// scattered picks at most so many rows, always the same ones. Even steps could meet one view only.
func scattered(rows []int, most int) []int {
	if len(rows) <= most {
		return rows
	}
	picked := lists.Pick(rows, rand.New(rand.NewPCG(1, 1)).Perm(len(rows))[:most])
	slices.Sort(picked)
	return picked
}
