package copies

import (
	"context"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/mat"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

// A key is made from a sketch's lowest cosine coefficients:
// first the half that mirroring leaves alone, then the half whose sign it turns.
const (
	keySide = 8
	keySize = keySide * keySide
	keyHalf = keySize / 2
)

// waveFinder gives those coefficients. Each goroutine needs its own.
type waveFinder struct {
	transform    separable
	faded, waves [sketchSize]float32
}

func newWaveFinder() *waveFinder {
	waves := cosines(sketchSide)
	return &waveFinder{transform: newSeparable(waves, waves)}
}

func (w *waveFinder) find(dst, faded []float32) {
	w.transform.apply(w.waves[:], faded)
	for down := range keySide {
		for across := range keySide {
			dst[across%2*keyHalf+down*keySide/2+across/2] = w.waves[down*sketchSide+across]
		}
	}
}

// keysOf returns the sketches' keys, at a length of 1.
func keysOf(ctx context.Context, sketches matrix.Matrix) (matrix.Matrix, error) {
	waves := matrix.New(sketches.Rows, keySize)
	err := parallel.With(ctx, sketches.Rows, newWaveFinder, func(w *waveFinder, i int) error {
		f32.Mul(w.faded[:], sketches.Row(i), fading)
		w.find(waves.Row(i), w.faded[:])
		return nil
	})
	keys := matrix.New(sketches.Rows, keySize)
	matrix.Mul(keys, waves, whiteningOf(sketches))
	centre(keys)
	return keys, err
}

// whiteningOf returns the map that plays down whatever a slight shift or stretch changes in these sketches' waves:
// it whitens the covariance of those changes, each half of the key by itself.
func whiteningOf(sketches matrix.Matrix) matrix.Matrix {
	const mostSeen, ridge = 64, 0.15
	seen := min(sketches.Rows, mostSeen)
	var basis tangents
	changes := matrix.New(seen*(len(basis)-1), keySize)
	finder := newWaveFinder()
	for k := range seen {
		basis.set(sketches.Row(k*sketches.Rows/seen), false)
		for i := range basis[1:] {
			finder.find(changes.Row(i*seen+k), basis[1+i][:])
		}
	}
	products := matrix.New(keySize, keySize)
	matrix.Mul(products, changes.Transposed(), changes)
	floor := ridge*float64(f32.SumOfSquares(changes.Data))/keySize + tiny
	covariance := mat.NewSymDense(keySize, nil)
	for i := range keySize {
		for k := i / keyHalf * keyHalf; k < i; k++ {
			covariance.SetSym(i, k, float64(products.Row(i)[k]))
		}
		covariance.SetSym(i, i, float64(products.Row(i)[i])+floor)
	}
	return matrix.Whitening(covariance) // the floor makes it positive definite
}

// centre subtracts the mean of the keys and their mirror images, whose second half is zero.
// It leaves a little of the mean, or the keys of a set of nothing but copies would be noise.
func centre(keys matrix.Matrix) {
	const share = 0.8
	sum := make([]float32, keyHalf)
	for i := range keys.Rows {
		f32.Add(sum, sum, keys.Row(i)[:keyHalf])
	}
	for i := range keys.Rows {
		f32.AddScaled(keys.Row(i)[:keyHalf], -share/float32(keys.Rows), sum)
		makeUnit(keys.Row(i))
	}
}
