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
	leastLeeway  = 0.88
	mostSuspects = 2
	leastRough   = 0.985
)

// judge decides which picture of a shortlist is a copy. Each goroutine needs its own.
type judge struct {
	*Search
	leeways                 [2]leeway // as the picture is, and mirrored
	suspects                []suspect
	rough, fine             *overlay
	shrinker                *shrinker
	enlarger                separable
	faded, enlarged, detail []float32
}

type suspect struct {
	other    int
	start    move
	likeness float32
}

func (s *Search) newJudge() *judge {
	return &judge{
		Search:   s,
		rough:    newOverlay(newGrid(roughSide, 1, 10, 2)),
		enlarger: newSeparable(enlarging(), enlarging()),
		enlarged: make([]float32, roughSide*roughSide),
		fine:     newOverlay(newGrid(detailSide, blocksAcross, blockSide, 2)),
		shrinker: newShrinker(s.size, detailSide, 0.9, 2),
		faded:    make([]float32, sketchSize),
		detail:   make([]float32, detailSide*detailSide),
	}
}

// copyOf returns the match of picture i with a copy in the list, or nil.
func (j *judge) copyOf(i int, list *shortlist, accepts func(Match) bool) *Match {
	suspects := j.likeliest(i, list)
	if len(suspects) == 0 || !j.rough.fix(j.enlarge(i)) {
		return nil
	}
	for _, s := range suspects {
		fit, likeness := j.rough.lay(j.enlarge(s.other), s.start)
		if likeness < leastRough {
			continue
		}
		match := j.compare(i, s.other, fit)
		if match.Agreement >= leastAgreement && accepts(match) {
			return &match
		}
	}
	return nil
}

// enlarge returns a sketch that is valid until the next call.
func (j *judge) enlarge(i int) []float32 {
	j.enlarger.apply(j.enlarged, j.sketches.Row(i))
	return j.enlarged
}

func (j *judge) likeliest(i int, list *shortlist) []suspect {
	j.suspects = j.suspects[:0]
	j.leeways[0].set(j.sketches.Row(i), false)
	j.leeways[1].set(j.sketches.Row(i), true)
	for _, entry := range list {
		if entry.likeness == 0 {
			break
		}
		fadeOut(j.faded, j.sketches.Row(int(entry.other)))
		for way, start := range []move{unmoved, mirroring} {
			likeness := j.leeways[way].likeness(j.faded)
			if likeness >= leastLeeway {
				j.suspects = append(j.suspects, suspect{int(entry.other), start, likeness})
			}
		}
	}
	slices.SortStableFunc(j.suspects, func(a, b suspect) int { return cmp.Compare(b.likeness, a.likeness) })
	return j.suspects[:min(len(j.suspects), mostSuspects)]
}

// compare lays picture b over a in detail.
func (j *judge) compare(a, b int, start move) Match {
	j.shrinker.thumbnail(j.detail, j.pictures[a])
	if !j.fine.fix(j.detail) {
		return Match{}
	}
	j.shrinker.thumbnail(j.detail, j.pictures[b])
	fit, overall := j.fine.lay(j.detail, start)
	if overall <= 0 {
		return Match{}
	}
	return Match{A: a, B: b, Agreement: agreement(j.fine.shared, j.fine.moved), fit: fit, size: j.size}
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
