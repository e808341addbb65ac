package copies

import (
	"context"
	"math/rand/v2"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// Keys are compared only within the leaves of random projection trees (Dasgupta and Freund, 2008).
const (
	trees            = 8
	leafSize         = 160
	leastKeyLikeness = 0.3 // the least likeness of keys that is worth a place on a shortlist
)

// shortlist is a picture's nearest keys so far, the best first. Unused places have no likeness.
type shortlist [16]struct {
	other    uint32
	likeness float32
}

func (s *shortlist) bar() float32 { return max(s[len(s)-1].likeness, leastKeyLikeness) }

func (s *shortlist) appendOthers(others []uint32) []uint32 {
	for _, entry := range s {
		if entry.likeness > 0 {
			others = append(others, entry.other)
		}
	}
	return others
}

func (s *shortlist) add(other int, likeness float32) {
	for _, entry := range s {
		if entry.likeness > 0 && int(entry.other) == other {
			return
		}
	}
	at := len(s) - 1
	for ; at > 0 && s[at-1].likeness < likeness; at-- {
		s[at] = s[at-1]
	}
	s[at].other = uint32(other)
	s[at].likeness = likeness
}

// buildForest returns the leaves of each tree.
func buildForest(ctx context.Context, keys matrix.Matrix) ([][][]int, error) {
	if keys.Rows <= trees*leafSize/2 { // comparing all is then as quick
		return [][][]int{{lists.UpTo(keys.Rows)}}, nil
	}
	forest := make([][][]int, trees)
	return forest, parallel.For(ctx, trees, func(t int) error {
		grower := tree{keys: keys, random: rand.New(rand.NewPCG(1, uint64(t))), heights: make([]float32, keys.Rows)}
		grower.divide(lists.UpTo(keys.Rows))
		forest[t] = grower.leaves
		return nil
	})
}

type tree struct {
	keys    matrix.Matrix
	random  *rand.Rand
	heights []float32
	leaves  [][]int
}

// divide cuts members at their mean along the line between two of them, in the half of the key that mirroring keeps.
func (t *tree) divide(members []int) {
	if len(members) <= leafSize {
		t.leaves = append(t.leaves, members)
		return
	}
	drawn := func() []float32 { return t.keys.Row(members[t.random.IntN(len(members))])[:keyHalf] }
	var line [keyHalf]float32
	f32.Sub(line[:], drawn(), drawn())
	heights := t.heights[:len(members)]
	for k, i := range members {
		heights[k] = f32.DotProduct(line[:], t.keys.Row(i)[:keyHalf])
	}
	mean := f32.Mean(heights)
	low := 0
	for k, height := range heights {
		if height < mean {
			members[k], members[low] = members[low], members[k]
			low++
		}
	}
	if low == 0 || low == len(members) { // the keys are all alike
		low = len(members) / 2
	}
	t.divide(members[:low])
	t.divide(members[low:])
}

// shortlists returns for each picture the nearest among those that it may be compared with.
func (s *Search) shortlists(ctx context.Context, wanted func(a, b int) bool) ([]shortlist, error) {
	nearest := make([]shortlist, s.keys.Rows)
	for _, leaves := range s.forest { // in turn, so that no two goroutines share a shortlist
		err := parallel.With(ctx, len(leaves), func() *leaf { return new(leaf) }, func(l *leaf, k int) error {
			l.compare(s.keys, leaves[k])
			l.offer(nearest, leaves[k], wanted)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return nearest, nil
}

// leaf is the scratch space for comparing all the keys of a leaf.
type leaf struct{ keys, turned, likeness, odd matrix.Matrix }

// compare finds the likeness of each two keys, mirrored or not, whichever is greater.
func (l *leaf) compare(keys matrix.Matrix, members []int) {
	n := len(members)
	l.keys.Reshape(n, keySize)
	l.turned.Reshape(keySize, n)
	l.odd.Reshape(n, n)
	l.likeness.Reshape(n, n)
	for k, i := range members {
		copy(l.keys.Row(k), keys.Row(i))
	}
	matrix.Transpose(l.turned, l.keys, nil)
	matrix.Mul(l.odd, l.keys.View(0, keyHalf, n, keyHalf), l.turned.View(keyHalf, 0, keyHalf, n))
	f32.Abs(l.likeness.Data, l.odd.Data)
	matrix.MulAdd(l.likeness, l.keys.View(0, 0, n, keyHalf), l.turned.View(0, 0, keyHalf, n))
}

func (l *leaf) offer(nearest []shortlist, members []int, wanted func(a, b int) bool) {
	for k, i := range members {
		list := &nearest[i]
		bar := list.bar()
		for m, likeness := range l.likeness.Row(k) {
			if likeness > bar && wanted(i, members[m]) {
				list.add(members[m], likeness)
				bar = list.bar()
			}
		}
	}
}
