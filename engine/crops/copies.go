package crops

import (
	"context"
	"image"
	"math"

	"gaborscope/engine/copies"
	"gaborscope/engine/face"
)

// Pair is two faces that show the same photo, by their places in the rows that were searched. A comes before B.
type Pair struct{ A, B int }

// CopySearch finds near copies among some faces of a set.
type CopySearch struct {
	set    *Set
	rows   []int
	search *copies.Search
}

// SearchCopies indexes usable faces.
func (s *Set) SearchCopies(ctx context.Context, rows []int) (*CopySearch, error) {
	pictures := make([][]uint8, len(rows))
	for k, i := range rows {
		pictures[k] = s.Faces[i].Pix
	}
	search, err := copies.NewSearch(ctx, image.Pt(s.W, s.H), pictures)
	return &CopySearch{s, rows, search}, err
}

// Between returns the pairs that link copies, among those for which compares is true.
func (c *CopySearch) Between(ctx context.Context, compares func(a, b int) bool) ([]Pair, error) {
	matches, err := c.search.Find(ctx, copies.Rule{Compares: compares, Accepts: c.isCopy})
	pairs := make([]Pair, len(matches))
	for k, m := range matches {
		pairs[k] = Pair{min(m.A, m.B), max(m.A, m.B)}
	}
	return pairs, err
}

// isCopy tells a copy from the next frame of a video, which can agree just as well. In that frame the head has moved
// a little, whereas a copy has it in exactly the same place, or else was resized or trimmed.
// Under two subjects the difference does not matter: either shows that they are one person.
func (c *CopySearch) isCopy(m copies.Match) bool {
	const (
		mostDrift      = 0.002 // of the distance between the places compared
		leastZoom      = 0.03
		closeAgreement = 0.99
	)
	s, a, b := c.set, c.rows[m.A], c.rows[m.B]
	if s.data.Faces[a].Subject != s.data.Faces[b].Subject {
		return true
	}
	size := s.Faces[a].Hash.Size
	var inA, inB [2]face.Point
	for k, share := range []float64{0.2, 0.8} {
		place := face.Point{X: share * float64(s.W), Y: share * float64(s.H)}
		inA[k] = s.inPhoto(a, place)
		inB[k] = s.inPhoto(b, m.InB(place))
		if m.Mirrored() {
			inB[k].X = 1 - inB[k].X
		}
	}
	length := inA[0].Distance(inA[1])
	drift := max(inA[0].Distance(inB[0]), inA[1].Distance(inB[1])) / length
	zoom := math.Abs(inB[0].Distance(inB[1])/length - 1)
	edited := size != s.Faces[b].Hash.Size || zoom >= leastZoom
	return drift <= mostDrift || edited && m.Agreement >= closeAgreement
}

// inPhoto returns where a place of face i's crop lies in its photo, as shares of the photo's width and height.
func (s *Set) inPhoto(i int, p face.Point) face.Point {
	size := image.Pt(s.W, s.H)
	if !s.AsIs {
		size = s.Faces[i].Hash.Size
		p = face.Place(s.Faces[i].Eyes, face.Frame(s.choice.layout)).InPhoto(p)
	}
	return face.Point{X: (p.X + 0.5) / float64(size.X), Y: (p.Y + 0.5) / float64(size.Y)}
}
