package head

import (
	"cmp"
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"gaborscope/engine/data/face"
	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/mesh"
	"gaborscope/engine/vision/picture"
	"gaborscope/engine/vision/warp"
)

var refit = flag.Bool("refit", false, "fit webmorph.json again, to London's templates")

// pair is a head's found shape and its published template, with the eyes level and 1 apart.
type pair struct{ found, byHand warp.Shape }

func londonPairs(t *testing.T, most int) (pairs []pair, lines []pointfile.Line) {
	d := studytest.Real(t, "london")
	for _, f := range d.Faces {
		if f.Landmarks == nil || len(pairs) == most {
			continue
		}
		path := filepath.Join(d.Root, f.File)
		photo := studytest.Must(picture.Read(t.Context(), studytest.Must(os.ReadFile(path))(t), nil))(t).Colour()
		found := &new(mesh.Finder).Find(photo)[0]
		shape := Shape(found, FindMatte(photo, found.SteadyEyes()))
		level := align.Place(found.SteadyEyes(), face.Frame{W: 1, EyeDistance: 1})
		pairs = append(pairs, pair{shape.Moved(level.InCrop), warp.Shape(f.Landmarks).Moved(level.InCrop)})
		text := studytest.Must(os.ReadFile(strings.TrimSuffix(path, ".jpg") + ".tem"))(t)
		lines = pointfile.TemplateLines(string(text))
	}
	return pairs, lines
}

// fitMix mixes the nearest points by ridge regression. London's mouths are all shut, so the inner edges of the lips,
// which it cannot tell apart, are tied to the mesh's own.
func fitMix(t *testing.T, pairs []pair, point int) mix {
	const firstInnerLip, nearest, ridge = 94, 8, 1e-3
	innerLips := []int{80, 82, 13, 312, 310, 88, 87, 14, 317, 318}
	switch lip := point - firstInnerLip; {
	case point < pupils:
		return mix{[]int{point}, []float64{1}}
	case lip >= 0 && lip < len(innerLips):
		return mix{[]int{onSurface(innerLips[lip])}, []float64{1}}
	}
	distances := make([]float64, Points)
	for _, p := range pairs {
		for i, q := range p.found {
			distances[i] += q.Distance(p.byHand[point]) / float64(len(pairs))
		}
	}
	order := lists.UpTo(Points)
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	m := mix{Points: order[:nearest]}
	if distances[order[0]] > 0.1 {
		m.Points = order[:3*nearest]
	}
	// With Σw = 1, the error is wᵀ·spread·w, which is least for w ∝ spread⁻¹·1.
	n := len(m.Points)
	spread := mat.NewSymDense(n, nil)
	for _, p := range pairs {
		own := p.byHand[point]
		across := lists.Map(m.Points, func(i int) float64 { return p.found[i].X - own.X })
		down := lists.Map(m.Points, func(i int) float64 { return p.found[i].Y - own.Y })
		spread.SymRankOne(spread, 1, mat.NewVecDense(n, across))
		spread.SymRankOne(spread, 1, mat.NewVecDense(n, down))
	}
	for i := range n {
		spread.SetSym(i, i, spread.At(i, i)+ridge*mat.Trace(spread)/float64(n))
	}
	var weights mat.VecDense
	if err := weights.SolveVec(spread, mat.NewVecDense(n, slices.Repeat([]float64{1}, n))); err != nil {
		t.Fatal(err)
	}
	rest := 1.0
	for i := range n - 1 {
		m.Weights = append(m.Weights, math.Round(1e4*weights.AtVec(i)/mat.Sum(&weights))/1e4)
		rest -= m.Weights[i]
	}
	m.Weights = append(m.Weights, math.Round(1e4*rest)/1e4)
	return m
}

func fitRecipe(t *testing.T, pairs []pair, lines []pointfile.Line) recipe {
	mixes := lists.Map(lists.UpTo(len(pairs[0].byHand)), func(point int) mix { return fitMix(t, pairs, point) })
	return recipe{Mixes: mixes, Lines: lines}
}

func (r recipe) medianMiss(pairs []pair) float64 {
	var misses []float64
	for _, p := range pairs {
		for i, q := range r.apply(p.found).Points {
			misses = append(misses, q.Distance(p.byHand[i]))
		}
	}
	slices.Sort(misses)
	return misses[len(misses)/2]
}

func TestWebMorph(t *testing.T) {
	if *refit {
		pairs, lines := londonPairs(t, math.MaxInt)
		half := len(pairs) / 2
		t.Logf("on other people, a median miss of %.3f", fitRecipe(t, pairs[:half], lines).medianMiss(pairs[half:]))
		text := studytest.Must(json.Marshal(fitRecipe(t, pairs, lines)))(t)
		text = []byte(strings.ReplaceAll(string(text), "},{", "},\n{") + "\n")
		if err := os.WriteFile("webmorph.json", text, 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	pairs, lines := londonPairs(t, 10)
	template := WebMorph(pairs[0].found)
	if len(template.Points) != 189 || len(template.Lines) != len(lines) {
		t.Fatalf("%d points and %d lines", len(template.Points), len(template.Lines))
	}
	if miss := webMorph().medianMiss(pairs); miss > 0.04 {
		t.Errorf("the points miss by %.3f of the eye distance", miss)
	}
}
