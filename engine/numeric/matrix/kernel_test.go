package matrix

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

func randomMatrix(random *rand.Rand, rows, cols int) Matrix {
	m := New(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = float32(random.NormFloat64())
		}
	}
	return m
}

func expectProduct(t *testing.T, got Matrix, depth int, term func(i, j, k int) float32) {
	t.Helper()
	for i := range got.Rows {
		for j, v := range got.PaddedRow(i) {
			want := 0.0
			for k := 0; k < depth && j < got.Cols; k++ {
				want += float64(term(i, j, k))
			}
			if !(math.Abs(float64(v)-want) < 1e-3) {
				t.Fatalf("%d x %d x %d: element (%d, %d) is %g, want %g", got.Rows, got.Cols, depth, i, j, v, want)
			}
		}
	}
}

func TestProductsMatchTheirDefinition(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			m, n, k := 1+random.IntN(20), 1+random.IntN(150), 1+random.IntN(40)
			a, b, c := randomMatrix(random, m, k), randomMatrix(random, k, n), randomMatrix(random, m, n)
			Mul(c, a, b)
			MulAdd(c, a, b)
			expectProduct(t, c, k, func(i, j, k int) float32 { return 2 * a.Row(i)[k] * b.Row(k)[j] })
		}
	})
}

func TestGramAndCross(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 4))
		for _, size := range [][2]int{{1, 1}, {7, 900}, {131, 403}, {1100, 9}} {
			x, w := randomMatrix(random, size[0], size[1]), randomMatrix(random, 1, size[1]).Row(0)
			gram := New(x.Rows, x.Rows)
			if err := Gram(t.Context(), gram, x, w, parallel.Silent); err != nil {
				t.Fatal(err)
			}
			expectProduct(t, gram, x.Cols, func(i, j, k int) float32 { return x.Row(i)[k] * w[k] * x.Row(j)[k] })
			y := randomMatrix(random, 21, size[1])
			cross, err := Cross(t.Context(), y, x)
			if err != nil {
				t.Fatal(err)
			}
			expectProduct(t, cross, x.Cols, func(i, j, k int) float32 { return y.Row(i)[k] * x.Row(j)[k] })
		}
	})
}

func TestSumRows(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(11, 12))
		for run := 1; run < 10; run++ {
			got := randomMatrix(random, 1+random.IntN(9), 1+random.IntN(70))
			src := randomMatrix(random, got.Rows*run+1, got.Cols)
			SumRows(got, src, run)
			expectProduct(t, got, run, func(i, j, k int) float32 { return src.Row(i*run + k)[j] })
		}
	})
}

func TestSumWavesIsTheProduct(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(9, 10))
		for n := 1; n < 140; n++ {
			terms := randomMatrix(random, 1+random.IntN(20), 2*(1+random.IntN(6)))
			waves := New(terms.Cols, n)
			for k := range waves.Rows / 2 {
				for x := range n {
					sin, cos := math.Sincos(2 * math.Pi * float64(k*x) / float64(n))
					waves.Row(2 * k)[x], waves.Row(2*k + 1)[x] = float32(sin), float32(cos)
				}
			}
			got := New(terms.Rows, n+1).View(0, 0, terms.Rows, n)
			SumWaves(got, terms, waves)
			term := func(i, x, k int) float32 { return terms.Row(i)[k] * waves.Row(k)[x] }
			expectProduct(t, got.Pick(lists.UpTo(got.Rows)), terms.Cols, term)
		}
	})
}

func TestSeriesPowerMatchesItsDefinition(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 8))
		for n := 1; n < 40; n++ {
			terms := randomMatrix(random, 4*(1+random.IntN(5)), 1+random.IntN(50))
			waves, powers, magnitudes := New(n+1, terms.Rows/2), New(n+1, terms.Cols), New(n+1, terms.Cols)
			for y := range waves.Rows {
				for k := range waves.Cols / 2 {
					sin, cos := math.Sincos(2 * math.Pi * float64(k*y) / float64(n))
					waves.Row(y)[2*k], waves.Row(y)[2*k+1] = float32(sin), float32(cos)
				}
			}
			SeriesPower(powers, waves, terms, false)
			SeriesPower(magnitudes, waves, terms, true)
			magnitude := func(y, x, _ int) float32 {
				var sum complex64
				for i, wave := range waves.Row(y) {
					sum += complex(wave*terms.Row(2 * i)[x], wave*terms.Row(2*i + 1)[x])
				}
				return float32(cmplx.Abs(complex128(sum)))
			}
			expectProduct(t, magnitudes, 1, magnitude)
			expectProduct(t, powers, 1, func(y, x, _ int) float32 { return magnitude(y, x, 0) * magnitude(y, x, 0) })
		}
	})
}

func TestScansFindThePlantedIndex(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for range 50 {
			n := Lanes * (1 + random.IntN(40))
			m, barrier := randomMatrix(random, 4, n), make([]float32, n)
			r, plus, minus, diagonal := m.Row(0), m.Row(1), m.Row(2), m.Row(3)
			want := random.IntN(n)
			barred := (want + 1) % n
			r[want], r[barred], barrier[barred] = 100, 200, -1e30
			after := 100 - 0.5*(plus[want]-minus[want])
			if got := Descend(r, plus, minus, barrier, 0.5); got != want || math.Abs(float64(r[want]-after)) > 1e-4 {
				t.Fatalf("Descend chose %d and left %g, want %d and %g", got, r[want], want, after)
			}
			r[want], r[barred] = -100, -200
			if got, gap := Partner(r, plus, diagonal, barrier, 1, 50); got != want || gap != 101 {
				t.Fatalf("Partner chose %d with gap %g, want %d and 101", got, gap, want)
			}
		}
	})
}

func TestPatterns(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		const stride = 37
		for bit, at := range [][2]int{{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}} {
			for i := range stride - 2 {
				values, codes := make([]float32, 3*stride), make([]uint8, stride-2)
				values[i+stride+1], values[i+1+at[0]+(1+at[1])*stride] = 1, 1
				Patterns(codes, values, stride)
				if codes[i] != 1<<bit {
					t.Fatalf("an equal neighbour at %v gave %08b", at, codes[i])
				}
			}
		}
	})
}

func BenchmarkGram(b *testing.B) {
	x := randomMatrix(rand.New(rand.NewPCG(1, 1)), 612, 7000)
	for b.Loop() {
		_ = Gram(b.Context(), New(x.Rows, x.Rows), x, x.Row(0), parallel.Silent)
	}
}
