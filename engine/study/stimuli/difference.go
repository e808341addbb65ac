package stimuli

import (
	"encoding/binary"
	"image"
	"math"

	"gaborscope/engine/data/face"
	"gaborscope/engine/study/average"
	"gaborscope/engine/vision/head"
	"gaborscope/engine/vision/warp"
)

// difference is what sets one average apart from another (Rowland and Perrett, 1995). It lies on the shape
// half-way between them, so that a face needs one warp of it and not one of each average.
//
// Colours differ by a ratio, as a change of pigment or light makes them do. Added instead, the difference between
// two mostly pale groups turns dark skin blue where a beard would be.
type difference struct {
	average.Sitter         // whose photo is mid-grey where they are alike
	perLevel       float64 // of that photo, the logarithm of the ratio
	from, to       warp.Shape
}

// haze is added to every level, so that a ratio of two that are nearly black stays tame.
const haze = 12

func differenceOf(from, to average.Sharp) difference {
	d := difference{from: from.Shape, to: head.Onto(to.Shape, from.Shape)}
	d.Shape = warp.Between(d.from, d.to, 0.5)
	size := from.Picture.Rect.Size()
	mesh := warp.NewMesh(d.Shape, size)
	first, second := mesh.Opaque(from.Picture, from.Shape), mesh.Opaque(to.Picture, to.Shape)
	// Outside the face the averages differ by hairstyles and clothes, which would fall on a face as ghosts.
	const fade = 0.2 // eye distances
	within := maskOf(grownFace(d.Shape), size, fade*d.Shape[0].Distance(d.Shape[1]))
	var logs [256]float64
	for level := range logs {
		logs[level] = math.Log(float64(level + haze))
	}
	gaps := make([]float64, len(first.Pix))
	for i := range gaps {
		if i%4 < 3 {
			gaps[i] = float64(within.Pix[i/4]) * (logs[second.Pix[i]] - logs[first.Pix[i]])
			d.perLevel = max(d.perLevel, math.Abs(gaps[i])/(midGrey-1))
		}
	}
	picture := image.NewRGBA(first.Rect)
	for i, gap := range gaps {
		picture.Pix[i] = uint8(midGrey + math.Round(gap/max(d.perLevel, 1e-9)))
	}
	d.Photo = picture
	return d
}

// grownFace is a line round the face that takes in the forehead, which the mesh leaves half bare.
// It is no wider, or a change would tint the backdrop and seem to notch the jaw.
func grownFace(shape warp.Shape) warp.Shape {
	const noseBridge, downwards, upwards = 8, 1.06, 1.35
	middle := shape[noseBridge]
	return head.RoundFace(shape).Moved(func(p face.Point) face.Point {
		down := p.Y - middle.Y
		return face.Point{X: p.X, Y: middle.Y + min(downwards*down, upwards*down)}
	})
}

// spareTeeth takes the opening of the mouth out of a difference that has been warped to a shape. There two averages
// differ by how far their lips part, which would turn teeth green or grey. A mouth that the change itself opens has
// no teeth of its own, and takes them from the difference.
func spareTeeth(warped *image.RGBA, shape, unchanged warp.Shape) {
	const fade = 0.015 // eye distances
	own := smoothStep(float32(2 * head.LipsApart(unchanged) / max(head.LipsApart(shape), 1)))
	opening := head.WithinLips(shape)
	area := opening.Bounds().Intersect(warped.Rect)
	opening = opening.Moved(func(p face.Point) face.Point {
		return face.Point{X: p.X - float64(area.Min.X), Y: p.Y - float64(area.Min.Y)}
	})
	within := maskOf(opening, area.Size(), fade*shape[0].Distance(shape[1]))
	for y := range within.H {
		row := warped.Pix[warped.PixOffset(area.Min.X, area.Min.Y+y):]
		for x, share := range within.Row(y) {
			for c, level := range row[4*x:][:3] {
				row[4*x+c] = uint8(float32(level) + own*share*(midGrey-float32(level)) + 0.5)
			}
		}
	}
}

// tint gives a face a share of the difference, which has been warped to its shape in some area. It counts the pixels
// that would have gone visibly beyond black or white.
func (d difference) tint(own, warped *image.RGBA, area image.Rectangle, share float64) (clipped int) {
	const bits = 12
	const alike = midGrey | midGrey<<8 | midGrey<<16
	var ratios [256]int32
	for level := range ratios {
		ratios[level] = int32((1<<bits)*min(math.Exp(share*d.perLevel*float64(level-midGrey)), 256) + 0.5)
	}
	scaled := func(level, gap uint8) int32 { return ((int32(level)+haze)*ratios[gap]+1<<(bits-1))>>bits - haze }
	area = area.Intersect(own.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from, to := own.PixOffset(area.Min.X, y), own.PixOffset(area.Max.X, y)
		for p, q := own.Pix[from:to], warped.Pix[from:to]; len(p) >= 4 && len(q) >= 4; p, q = p[4:], q[4:] {
			if binary.LittleEndian.Uint32(q)&0xffffff != alike {
				clipped += warp.Put(p, scaled(p[0], q[0]), scaled(p[1], q[1]), scaled(p[2], q[2]))
			}
		}
	}
	return clipped
}

// added returns the face of a shape with the difference added, turned and scaled to suit it.
func (d difference) added(shape warp.Shape) warp.Shape {
	onto := warp.Fit(shape[:head.FacePoints], d.Shape[:head.FacePoints]).InCrop
	moved := make(warp.Shape, head.FacePoints)
	for i := range moved {
		from, to := onto(d.from[i]), onto(d.to[i])
		moved[i] = face.Point{X: shape[i].X + to.X - from.X, Y: shape[i].Y + to.Y - from.Y}
	}
	return moved
}

// fitting returns the difference with a head's own outline round it. With that of the averages, the rim of the
// change would be stretched as far out as the head's ears and hair, and lie beside the jaw as a smudge.
func (d difference) fitting(shape warp.Shape) average.Sitter {
	return average.Sitter{Photo: d.Photo, Shape: head.Carried(head.Onto(shape, d.Shape), d.Shape)}
}
