package lgbp

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/matrix"
)

// Some regions then have one part, and some have two.
const w, h, grid, faces = 49, 51, 3, 30

func randomHistograms() (*Histograms, []float32) {
	random := rand.New(rand.NewPCG(1, 1))
	pixels := make([]float32, w*h)
	regions := NewGrid(w, h, grid)
	e := NewExtractor(gabor.NewBank(gabor.Wavelet, 5, 8).Filters()[3:4], regions)
	all := new(Histograms)
	all.Reset(faces, 1, regions)
	for face := range faces {
		for i := range pixels {
			pixels[i] = random.Float32()
		}
		e.Extract(all, face, pixels)
	}
	return all, pixels
}

func (h *Histograms) at(region, face int) [width]float32 {
	counts := make([]float32, h.Faces*width)
	h.read(counts, make([]float32, len(counts)), region)
	return [width]float32(counts[face*width:])
}

func TestHistogramsMatchTheDefinition(t *testing.T) {
	all, last := randomHistograms()
	binOf := uniformBins()
	r := gabor.NewResponder(gabor.NewBank(gabor.Wavelet, 5, 8).Filters()[3:4], w, h)
	r.Load(last)
	power := r.Power(0)
	var want [grid * grid][width]float32
	for y := range h - 2 {
		for x := range w - 2 {
			code := 0
			for bit, at := range [8][2]int{{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {1, 0}} {
				if power.Row(y + at[0])[x+at[1]] >= power.Row(y + 1)[x+1] {
					code |= 1 << bit
				}
			}
			want[y*grid/(h-2)*grid+x*grid/(w-2)][binOf[code]]++
		}
	}
	for region := range want {
		got := all.at(region, faces-1)
		if got != want[region] {
			t.Fatalf("region %d: %v, want %v", region, got, want[region])
		}
	}
	if binOf[0] != 0 || binOf[0b101] != 58 || binOf[0b110] != 5 || binOf[255] != 57 {
		t.Error("the uniform patterns are numbered wrongly")
	}
}

func TestMappingsMatchLinearAlgebra(t *testing.T) {
	all, _ := randomHistograms()
	y := make([]int8, faces)
	rows := make([]*mat.VecDense, faces)
	centres := [3]*mat.VecDense{mat.NewVecDense(Bins, nil), mat.NewVecDense(Bins, nil), mat.NewVecDense(Bins, nil)}
	for face := range y {
		y[face] = int8(face%3 - 1)
		rows[face] = mat.NewVecDense(Bins, nil)
		for bin := range Bins {
			rows[face].SetVec(bin, float64(all.at(4, face)[bin]))
		}
		centres[face%3].AddScaledVec(centres[face%3], 3.0/faces, rows[face])
	}
	var line, fisher, spread mat.VecDense
	line.SubVec(centres[2], centres[0])
	scatter := mat.NewSymDense(Bins, nil)
	for face, row := range rows {
		spread.SubVec(row, centres[face%3])
		scatter.SymRankOne(scatter, float64(y[face]*y[face]), &spread)
	}
	ridge := scatter.Trace() / Bins
	for bin := range Bins {
		scatter.SetSym(bin, bin, scatter.At(bin, bin)+ridge)
	}
	if err := fisher.SolveVec(scatter, &line); err != nil {
		t.Fatal(err)
	}
	for mapping, direction := range map[Mapping]*mat.VecDense{CentreLine: &line, LDA: &fisher} {
		mapped := make([]matrix.Matrix, 1)
		err := all.Map(t.Context(), mapping, [][]int8{y}, mapped)
		if err != nil {
			t.Fatal(err)
		}
		for face, row := range rows {
			middle := (mat.Dot(direction, centres[0]) + mat.Dot(direction, centres[2])) / 2
			want := (mat.Dot(direction, row) - middle) / direction.Norm(2)
			got := float64(mapped[0].Row(4)[face])
			if !(math.Abs(got-want) < 0.01) {
				t.Fatalf("%s: face %d maps to %g, want %g", mapping, face, got, want)
			}
		}
	}
}
