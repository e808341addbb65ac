package eyes

import (
	"context"
	"image"
	"math"

	"gaborscope/engine/data/face"
)

// Confidence says how far found eyes can be trusted.
type Confidence int

// The levels of confidence.
const (
	NotFound Confidence = iota
	Doubtful            // usable, but worth a look
	Sure
)

// The bars on a candidate, chosen on every other person of the London set.
const (
	believable   = 1    // the least belief in a face that is used
	trusted      = 8    // the least in one that is not Doubtful
	certain      = 12   // the belief that ends the search
	clearScatter = 0.05 // the most on a pupil that is plainly one
	wildScatter  = 0.12 // the most on one that is worth a second try
)

const mostProposals = 12

// Find returns the eyes of the largest clear face in photo, which must start at (0, 0).
// They have a Span if the head is turned. It gives up early, with NotFound, when ctx ends.
func Find(ctx context.Context, photo *image.Gray) (face.Eyes, Confidence) {
	f := finder{pyramid: newPyramid(photo), best: candidate{belief: math.Inf(-1)}}
	examined := 0
	for proposal := range f.proposals(ctx) {
		f.examine(proposal)
		examined++
		if f.best.belief >= certain || examined == mostProposals {
			break
		}
	}
	if f.best.belief < believable || ctx.Err() != nil {
		return face.Eyes{}, NotFound
	}
	// Only now are the face's size and view known, and with them the best picture of its pupils.
	rated, scaled := f.best.rating, f.best.eyes
	scaled.Span = rated.spanOf(scaled)
	left, right := f.closeUp(scaled).pupils(scaled, rated.view())
	found := face.Eyes{Left: left.Point, Right: right.Point, Span: scaled.Span}
	if f.best.belief < trusted || max(left.scatter, right.scatter) > clearScatter {
		return found, Doubtful
	}
	return found, Sure
}

// WithSpan returns eyes that were placed by other means, with a Span if the head is plainly turned.
func WithSpan(photo *image.Gray, e face.Eyes) face.Eyes {
	roomy := e
	roomy.Span = e.Distance() / threeQuarter.narrowing()
	if r := newPyramid(photo).closeUp(roomy).rate(e); r.score >= believable && r.view() != front {
		e.Span = r.spanOf(e)
	}
	return e
}

// candidate is a pair of pupils, and how much speaks for it in the units of a rating's score.
type candidate struct {
	eyes   face.Eyes
	rating rating
	belief float64
}

type finder struct {
	*pyramid
	best  candidate
	tried []face.Eyes
}

// examine tries the pupils that a proposal points at. A turned head is often proposed with one eye
// and a temple, so each clear pupil is also tried with a partner on either side of it.
func (f *finder) examine(proposal box) {
	guess := proposal.likelyEyes()
	c := f.closeUp(guess)
	left, right := c.pupils(guess, proposal.view)
	f.consider(left, right, guess.Span, proposal.view)
	for _, near := range []pupil{left, right} {
		for _, v := range []view{-threeQuarter, threeQuarter} {
			if f.best.belief >= certain || near.scatter > clearScatter {
				break
			}
			beside := c.InCrop(near.Point)
			beside.X += math.Copysign(v.narrowing()*closeUpSpan, float64(v))
			f.consider(near, c.pupilNear(c.InPhoto(beside), farEye), guess.Span, v)
		}
	}
}

// consider levels the face by a pair of pupils, finds them again in that better picture, and rates the result.
func (f *finder) consider(a, b pupil, span float64, v view) {
	rough := face.Eyes{Left: a.Point, Right: b.Point}.Ordered()
	if max(a.scatter, b.scatter) > wildScatter || !f.plausible(rough, span) || !f.isNew(rough) {
		return
	}
	rough.Span = rough.Distance() / v.narrowing()
	c := f.closeUp(rough)
	left, right := c.pupils(rough, v)
	e := face.Eyes{Left: left.Point, Right: right.Point}
	if !f.plausible(e, span) {
		return
	}
	r := c.rate(e)
	if belief := r.score + left.clearness() + right.clearness() - f.smallness(r.span); belief > f.best.belief {
		f.best = candidate{e, r, belief}
	}
}

// clearness is the belief that a pupil adds, or takes away.
func (p pupil) clearness() float64 {
	const perHalving, usual, least = 1.5, 0.02, 0.01
	return perHalving * math.Log2(usual/max(p.scatter, least))
}

// smallness is the belief that a face loses for having had many places in which to arise by chance.
func (f *finder) smallness(span float64) float64 {
	const perHalving, usualShare = 3, 1.0 / 3
	return perHalving * max(math.Log2(usualShare*f.side()/(span/eyesApart)), 0)
}

// plausible reports whether the eyes lie in the photo and suit a face of about this span, tilted by under 45 degrees.
func (f *finder) plausible(e face.Eyes, span float64) bool {
	return e.Within(f.size()) && e.Distance() > 0.4*span && e.Distance() < 1.5*span &&
		e.Right.X-e.Left.X > math.Abs(e.Right.Y-e.Left.Y)
}

// isNew remembers e, and reports whether it differs from the pairs before it.
func (f *finder) isNew(e face.Eyes) bool {
	for _, old := range f.tried {
		if old.Left.Distance(e.Left)+old.Right.Distance(e.Right) < 0.05*e.Distance() {
			return false
		}
	}
	f.tried = append(f.tried, e)
	return true
}
