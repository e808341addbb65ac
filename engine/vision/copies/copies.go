package copies

import (
	"context"
	"image"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// leastAgreement is met by a small JPEG of poor quality, and is far above that of two real people.
const leastAgreement = 0.975

// Match is two pictures that look the same once one is laid over the other.
type Match struct {
	A, B      int     // places in the search
	Agreement float32 // the correlation of their detail where it is lowest
	fit       move
	size      image.Point
}

// Mirrored reports whether B is A's mirror image.
func (m Match) Mirrored() bool { return m.fit[1] < 0 }

// InB returns the place in B that shows the same as a place in A.
func (m Match) InB(p face.Point) face.Point {
	w, h := float64(m.size.X), float64(m.size.Y)
	x, y := float32((2*p.X+1)/w-1), float32((2*p.Y+1)/h-1)
	movedX := float64(m.fit[0] + m.fit[1]*x + m.fit[2]*y)
	movedY := float64(m.fit[3] + m.fit[4]*x + m.fit[5]*y)
	return face.Point{X: ((movedX+1)*w - 1) / 2, Y: ((movedY+1)*h - 1) / 2}
}

// Rule says what counts as a copy. Its functions are called from several goroutines.
type Rule struct {
	Compares func(a, b int) bool // whether a pair is of interest, in either order
	Accepts  func(Match) bool    // has the last word
}

// Search is an index of pictures. It is never changed once made.
type Search struct {
	size           image.Point
	pictures       [][]uint8
	sketches, keys matrix.Matrix
	forest         [][][]int
}

// NewSearch indexes grey pictures of one size.
func NewSearch(ctx context.Context, size image.Point, pictures [][]uint8) (*Search, error) {
	s := &Search{size: size, pictures: pictures}
	if len(pictures) < 2 {
		return s, nil
	}
	var err error
	if s.sketches, err = sketchAll(ctx, size, pictures); err != nil {
		return nil, err
	}
	if s.keys, err = keysOf(ctx, s.sketches); err != nil {
		return nil, err
	}
	s.forest, err = buildForest(ctx, s.keys)
	return s, err
}

// Find returns the copies under a rule: not every pair, but enough to link each family of copies.
func (s *Search) Find(ctx context.Context, rule Rule) ([]Match, error) {
	var matches []Match
	families := NewFamilies(len(s.pictures))
	searching := lists.UpTo(s.keys.Rows)
	for len(searching) > 0 {
		family := families.Firsts()
		unlinked := func(a, b int) bool { return family[a] != family[b] && rule.Compares(a, b) }
		nearest, err := s.shortlists(ctx, unlinked)
		if err != nil {
			return nil, err
		}
		found := make([]*Match, len(searching))
		err = parallel.With(ctx, len(searching), s.newVerifier, func(v *verifier, k int) error {
			found[k] = v.copyOf(searching[k], &nearest[searching[k]], rule.Accepts)
			return nil
		})
		if err != nil {
			return nil, err
		}
		searching = nil
		for _, match := range found {
			if match == nil {
				continue
			}
			searching = append(searching, match.A) // its first copy may have hidden a second
			if families.Join(match.A, match.B) {
				matches = append(matches, *match)
			}
		}
	}
	return matches, nil
}
