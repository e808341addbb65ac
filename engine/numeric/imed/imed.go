package imed

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"gaborscope/engine/numeric/matrix"
)

// Transform is U = Gy^½ · X · Gx^½, with G(i, j) = exp(−(i − j)² / 2σ²) / √(2π)σ. Goroutines may share one.
type Transform struct{ across, down matrix.Matrix }

// New returns the transform for pictures w wide and h high.
func New(w, h int, sigma float64) Transform { return Transform{root(w, sigma), root(h, sigma)} }

func root(n int, sigma float64) matrix.Matrix {
	g := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			squared := float64((i - j) * (i - j))
			g.SetSym(i, j, math.Exp(-squared/(2*sigma*sigma))/(math.Sqrt(2*math.Pi)*sigma))
		}
	}
	var eigen mat.EigenSym
	var vectors, scaled, product mat.Dense
	eigen.Factorize(g, true)
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	scaled.Apply(func(_, j int, v float64) float64 { return v * math.Sqrt(max(values[j], 0)) }, &vectors)
	product.Mul(&scaled, vectors.T())
	m := matrix.New(n, n)
	for i := range n {
		for j, v := range product.RawRowView(i) {
			m.Row(i)[j] = float32(v)
		}
	}
	return m
}

// Apply transforms a picture in place.
func (t Transform) Apply(pixels []float32) {
	w, h := t.across.Rows, t.down.Rows
	half, whole := matrix.New(h, w), matrix.New(h, w)
	matrix.Mul(half, matrix.Over(pixels, h, w), t.across)
	matrix.Mul(whole, t.down, half)
	for y := range h {
		copy(pixels[y*w:], whole.Row(y))
	}
}
