package copies

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/picture"
)

var testSize = image.Pt(48, 60)

// blotches returns pictures that share a pattern, as faces do, and each add one of their own.
func blotches(n int) [][]uint8 {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(side int) []uint8 {
		small := image.NewGray(image.Rect(0, 0, side, side))
		for i := range small.Pix {
			small.Pix[i] = uint8(random.IntN(120))
		}
		return picture.ResizeGrey(small, testSize).Pix
	}
	shared := noise(7)
	pictures := make([][]uint8, n)
	for i := range pictures {
		pictures[i] = noise(9)
		for k := range shared {
			pictures[i][k] += shared[k]
		}
	}
	return pictures
}

// dimmed returns a darker copy.
func dimmed(pix []uint8, mirrored bool) []uint8 {
	pix = slices.Clone(pix)
	for i := range pix {
		pix[i] -= pix[i] / 4
	}
	for row := range slices.Chunk(pix, testSize.X) {
		if mirrored {
			slices.Reverse(row)
		}
	}
	return pix
}

func findAll(t testing.TB, pictures [][]uint8) []Match {
	search, err := NewSearch(t.Context(), testSize, pictures)
	if err != nil {
		t.Fatal(err)
	}
	everything := Rule{
		Compares: func(int, int) bool { return true },
		Accepts:  func(Match) bool { return true },
	}
	matches, err := search.Find(t.Context(), everything)
	if err != nil {
		t.Fatal(err)
	}
	return matches
}

func TestPlantedCopiesAreFoundAndNothingElse(t *testing.T) {
	for _, n := range []int{1, 40, 3000} { // the last needs the trees
		pictures := blotches(n)
		planted := min(n, 100)
		for i := range planted {
			pictures = append(pictures, dimmed(pictures[i], i%2 == 1))
		}
		matches := findAll(t, pictures)
		if len(matches) != planted {
			t.Errorf("%d of %d copies were found among %d", len(matches), planted, n)
		}
		for _, m := range matches {
			source := min(m.A, m.B)
			want := face.Point{X: 10, Y: 20}
			got := m.InB(want)
			if m.Mirrored() {
				want.X = float64(testSize.X) - 1 - want.X
			}
			if max(m.A, m.B) != n+source || m.Mirrored() != (source%2 == 1) || got.Distance(want) > 0.2 {
				t.Errorf("among %d: %+v", n, m)
			}
		}
	}
}

func TestFamiliesLargerThanAShortlistAreLinkedWhole(t *testing.T) {
	source := blotches(1)[0]
	pictures := slices.Repeat([][]uint8{source, dimmed(source, true)}, 400)
	links := len(findAll(t, pictures))
	if links != len(pictures)-1 {
		t.Errorf("%d links join %d copies", links, len(pictures))
	}
}

func TestFlatAndMissingPicturesMatchNothing(t *testing.T) {
	flat := make([]uint8, testSize.X*testSize.Y)
	for _, pictures := range [][][]uint8{nil, {flat}, {flat, flat, blotches(1)[0]}} {
		matches := findAll(t, pictures)
		if len(matches) > 0 {
			t.Errorf("got %+v", matches)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			pictures := blotches(n)
			for b.Loop() {
				findAll(b, pictures)
			}
		})
	}
}
