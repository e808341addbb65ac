package eyes

import (
	"math"

	"gaborscope/engine/data/face"
	"gaborscope/resources/cascades"
)

// rating is what the face cascade makes of the face around a pair of eyes.
type rating struct {
	score float64 // about 25 for a frontal face, and below 0 for most other things
	turn  float64 // roughly the share of a three-quarter turn to the image's right
	span  float64 // the face's size, as the eye distance that goes with it
}

// Nearly all frontal faces rate below slightTurn, and most heads turned by 30 degrees above plainTurn.
const slightTurn, plainTurn = 0.3, 0.45

// view returns the nearest of front and the two three-quarter views.
func (r rating) view() view {
	if math.Abs(r.turn) < plainTurn {
		return front
	}
	return view(math.Copysign(float64(threeQuarter), r.turn))
}

// spanOf returns the Span of the rated eyes. The eye distance is the more exact measure of a frontal
// face, and the rated size of a turned one; one gives way to the other gradually, so that scale has no jump.
func (r rating) spanOf(e face.Eyes) float64 {
	share := min((math.Abs(r.turn)-slightTurn)/(plainTurn-slightTurn), 1)
	if share <= 0 || r.span <= e.Distance() {
		return 0
	}
	return between(e.Distance(), r.span, share)
}

// probe is one guess at the face's view and size.
type probe struct {
	lens
	warp  *warp
	view  view
	span  float64
	node  int
	score float32
}

// rate tries every view at a few sizes, and averages the sizes by how well they fit.
// The turn comes from how much better one three-quarter view fits than the other.
func (c closeUp) rate(e face.Eyes) rating {
	const sizeStep, temperature = 1.1, 4
	const fullContrast = 80 // between the two views' summed scores, for a head turned by three quarters
	middle := c.InCrop(e.Middle())
	var probes []probe
	for v := -threeQuarter; v <= threeQuarter; v++ {
		for step := -1.0; step <= 1+v.turn(); step++ { // a head may be turned further than three quarters
			span := e.Distance() / v.narrowing() * math.Pow(sizeStep, step)
			side := span / c.pixelSize() / eyesApart
			centre := face.Point{X: middle.X, Y: middle.Y + eyesAbove*side}
			probes = append(probes, probe{lens: newLens(centre, side, side), warp: v.warp(), view: v, span: span})
		}
	}
	c.score(probes)
	r, total := rating{score: math.Inf(-1)}, 0.0
	for _, p := range probes {
		weight := math.Exp(float64(p.score) / temperature)
		total += weight
		r.score = max(r.score, float64(p.score))
		r.span = between(r.span, p.span, weight/total)
		r.turn += float64(p.view/threeQuarter) * float64(p.score) / fullContrast
	}
	return r
}

// score adds up every tree's vote, dropping no probe early as a search would.
func (c closeUp) score(probes []probe) {
	pix := c.img.Pix
	for file := cascades.Face[headerSize:]; len(file) >= faceTreeSize; file = file[faceTreeSize:] {
		for range faceDepth {
			for i := range probes {
				p := &probes[i]
				code := file[p.node*nodeSize:][:nodeSize]
				a := p.at(signed(code[0]), p.warp.column(code[0], code[1]))
				b := p.at(signed(code[2]), p.warp.column(code[2], code[3]))
				p.node = 2*p.node + 1 + oneIf(pix[a] <= pix[b])
			}
		}
		for i := range probes {
			p := &probes[i]
			p.score, p.node = p.score+floatAt(file, faceVotes+4*(p.node-faceLeaves+1)), 0
		}
	}
}
