package canvas

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// footprint is the turned rectangle that a label's letters take.
type footprint struct {
	corners [4]vg.Point
	bounds  Box
}

func (l Label) footprint() footprint {
	const ascent, descent = 0.74, 0.21 // in type sizes
	end := Towards(l.At, vg.Length(l.Text.Width())*l.Size, l.Angle)
	up := Towards(vg.Point{}, l.Size, l.Angle-math.Pi/2)
	top, foot := up.Scale(ascent), up.Scale(-descent)
	c := [4]vg.Point{l.At.Add(foot), end.Add(foot), end.Add(top), l.At.Add(top)}
	return footprint{c, Between(c[0], c[2]).Union(Between(c[1], c[3]))}
}

// shutsOut reports whether one of f's sides has the whole of other beyond it.
func (f footprint) shutsOut(other footprint) bool {
	for i, corner := range f.corners {
		inwards := f.corners[(i+1)%4].Sub(corner)
		if !slices.ContainsFunc(other.corners[:], func(p vg.Point) bool { return p.Sub(corner).Dot(inwards) > 0 }) {
			return true
		}
	}
	return false
}

// Collisions counts the texts that leave the page and the pairs that meet.
func (d *Drawing) Collisions() (count int) {
	page, prints := Box{W: d.Width, H: d.Height}, make([]footprint, len(d.Labels))
	for i, label := range d.Labels {
		prints[i] = label.footprint()
		if !page.Contains(prints[i].bounds.At(0, 0)) || !page.Contains(prints[i].bounds.At(1, 1)) {
			count++
		}
	}
	slices.SortFunc(prints, func(a, b footprint) int { return cmp.Compare(a.bounds.Y, b.bounds.Y) })
	for i, a := range prints {
		for _, b := range prints[i+1:] {
			if b.bounds.Y >= a.bounds.Bottom() {
				break
			}
			if a.bounds.Meets(b.bounds) && !a.shutsOut(b) && !b.shutsOut(a) {
				count++
			}
		}
	}
	return count
}
