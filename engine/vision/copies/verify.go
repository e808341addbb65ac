package copies

import (
	"cmp"
	"slices"

	"github.com/tphakala/simd/f32"
)

// The detailed comparison is made in square blocks of a larger thumbnail.
const (
	detailSide   = 64
	blocksAcross = 4
	blockSide    = 7 // points, on every other pixel
)

// The sieves before it, which are set for trimmed copies, the hardest.
const (
	leastTangentLikeness = 0.88
	mostCandidates       = 2
	leastRough           = 0.985
)

// verifier decides which picture of a shortlist is a copy. Each goroutine needs its own.
type verifier struct {
	*Search
	tangents         tangents
	others           []uint32
	candidates       []candidate
	rough, fine      *overlay
	shrinker         *shrinker
	enlarger         separable
	enlarged, detail []float32
	faded            [sketchSize]float32
	parts, squares   [len(shortlist{})]float32
}

type candidate struct {
	other    int
	start    move
	likeness float32 // squared
}

func (s *Search) newVerifier() *verifier {
	return &verifier{
		Search:   s,
		rough:    newOverlay(newGrid(roughSide, 1, 10, 2)),
		enlarger: newSeparable(enlarging(), enlarging()),
		enlarged: make([]float32, roughSide*roughSide),
		fine:     newOverlay(newGrid(detailSide, blocksAcross, blockSide, 2)),
		shrinker: newShrinker(s.size, detailSide, 0.9, 2),
		detail:   make([]float32, detailSide*detailSide),
	}
}

// copyOf returns the match of picture i with a copy in the list, or nil.
func (v *verifier) copyOf(i int, list *shortlist, accepts func(Match) bool) *Match {
	candidates := v.likeliest(i, list)
	if len(candidates) == 0 || !v.rough.fix(v.enlarge(i)) {
		return nil
	}
	isFixed := false
	for _, s := range candidates {
		fit, likeness := v.rough.lay(v.enlarge(s.other), s.start)
		if likeness < leastRough {
			continue
		}
		if isFixed = isFixed || v.fine.fix(v.detailOf(i)); !isFixed {
			return nil
		}
		match := v.compare(i, s.other, fit)
		if match.Agreement >= leastAgreement && accepts(match) {
			return &match
		}
	}
	return nil
}

// enlarge returns a sketch that is valid until the next call.
func (v *verifier) enlarge(i int) []float32 {
	v.enlarger.apply(v.enlarged, v.sketches.Row(i))
	return v.enlarged
}

func (v *verifier) likeliest(i int, list *shortlist) []candidate {
	v.candidates = v.candidates[:0]
	v.others = list.appendOthers(v.others[:0])
	if len(v.others) == 0 {
		return nil
	}
	for _, start := range []move{unmoved, mirroring} {
		v.tangents.set(v.sketches.Row(i), start == mirroring)
		v.project()
		for k, other := range v.others {
			if v.squares[k] >= leastTangentLikeness*leastTangentLikeness {
				v.candidates = append(v.candidates, candidate{int(other), start, v.squares[k]})
			}
		}
	}
	slices.SortStableFunc(v.candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	return v.candidates[:min(len(v.candidates), mostCandidates)]
}

// project finds the squared length of each other sketch's projection on the tangents, once faded.
func (v *verifier) project() {
	clear(v.squares[:])
	for i := range v.tangents {
		f32.Mul(v.faded[:], v.tangents[i][:], fading)
		f32.DotProductIndexed(v.parts[:], v.sketches.Data, v.faded[:], v.others, sketchSize)
		f32.MulAdd(v.squares[:], v.parts[:], v.parts[:])
	}
}

// detailOf returns a thumbnail that is valid until the next call.
func (v *verifier) detailOf(i int) []float32 {
	v.shrinker.thumbnail(v.detail, v.pictures[i])
	return v.detail
}

// compare lays picture b in detail over a, which has been fixed.
func (v *verifier) compare(a, b int, start move) Match {
	fit, overall := v.fine.lay(v.detailOf(b), start)
	if overall <= 0 {
		return Match{}
	}
	return Match{A: a, B: b, Agreement: agreement(v.fine.shared, v.fine.moved), fit: fit, size: v.size}
}

// agreement is the correlation of two pictures' detail in the block where it is lowest, so that a changed mouth or
// glance tells. A nearly flat block, whose detail is noise, is forgiven.
func agreement(fixed, moved []float32) float32 {
	const blockSize, flat = blockSide * blockSide, 0.5 // of a usual block's energy
	usualFixed := f32.SumOfSquares(fixed) / (blocksAcross * blocksAcross)
	usualMoved := f32.SumOfSquares(moved) / (blocksAcross * blocksAcross)
	var worst float32
	for at := 0; at < len(fixed); at += blockSize {
		x, y := fixed[at:][:blockSize], moved[at:][:blockSize]
		energy := max(f32.SumOfSquares(x)/usualFixed, f32.SumOfSquares(y)/usualMoved)
		worst = max(worst, energy/(energy+flat)*(1-correlation(x, y)))
	}
	return 1 - worst
}
