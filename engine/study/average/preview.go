package average

import (
	"context"
	"image"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/warp"
)

// preview shows sharp averages while they are made. A group that is still to come shows its grey average.
type preview struct {
	live   study.Live[Result]
	result *Result
	drafts []Sharp // of each group
	group  int     // that is being summed
	sum    blend
}

// newPreview shows the first snapshot, before any photo is read.
func newPreview(ctx context.Context, r *Result, s sharpener, chosen [][]int, used []int, show func(*Result)) *preview {
	p := &preview{result: r, drafts: make([]Sharp, len(chosen)), group: -1}
	if show == nil {
		return p
	}
	err := parallel.For(ctx, len(chosen), func(n int) error {
		if len(chosen[n]) > 0 {
			p.drafts[n] = Sharp{
				Picture: s.framed(r.Groups[n], r.Settings.Frame), Shape: s.usualShape(ctx, chosen[n]),
				Samples: placesIn(used, chosen[n]), Yaw: s.shapes.meanYaw(chosen[n]),
			}
		}
		return nil
	})
	if err == nil { // or else the run, too, is about to stop
		p.live.Snapshot, p.live.Show = p.snapshot, show
		p.live.Flush()
	}
	return p
}

func (p *preview) update(group int, sum blend) {
	p.live.Update(func() { p.group, p.sum = group, sum })
}

func (p *preview) snapshot() *Result {
	if p.group >= 0 {
		p.drafts[p.group].Picture = p.sum.picture()
	}
	copied := *p.result
	copied.Partial = true
	copied.Groups = slices.Clone(copied.Groups)
	for n, g := range copied.Groups {
		if g.Sharp.Picture == nil {
			copied.Groups[n].Sharp = p.drafts[n]
		}
	}
	return &copied
}

// framed puts a group's grey average where its face will be in the sharp one.
func (s sharpener) framed(g Group, crop face.Frame) *image.RGBA {
	corners := warp.Corners(s.picture.size)
	inCrop := warp.Corners(image.Pt(g.Mean.W, g.Mean.H))
	if s.shapes.Basis != AsTheyAre {
		inCrop = corners.Moved(s.picture.InPhoto).Moved(func(p face.Point) face.Point {
			return face.Point{X: float64(crop.W-1)/2 + p.X*crop.EyeDistance, Y: crop.EyeRow + p.Y*crop.EyeDistance}
		})
	}
	grey := g.Mean.Grey(slices.Min(g.Mean.Pix), slices.Max(g.Mean.Pix))
	sum := newBlend(s.picture.size)
	sum.add(warp.NewMesh(corners, s.picture.size).Colour(grey, inCrop), s.shapes.Basis != AsTheyAre)
	return sum.picture()
}
