package matrix

import (
	"math/rand/v2"
	"testing"
)

func TestBytesAreSummedAndWidenedExactly(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, n := range []int{0, 1, 15, 16, 17, byteRun + 3, 200_000} {
			pix := make([]uint8, n) // beyond the first thousand all black, whose squares are the largest
			for i := range min(n, 1000) {
				pix[i] = uint8(random.IntN(256))
			}
			wide := make([]float32, n+1)
			WidenBytes(wide, pix, 0.3, 0.7)
			sum, squares := ByteSums(pix)
			for i, shade := range pix {
				signed := int64(shade) - midGrey
				sum -= signed
				squares -= signed * signed
				if want := (float32(signed) + 0.3) * 0.7; wide[i] != want {
					t.Fatalf("byte %d of %d became %g, want %g", i, n, wide[i], want)
				}
			}
			if sum != 0 || squares != 0 || wide[n] != 0 {
				t.Errorf("%d bytes: the sums are out by %d and %d, and %g follows the end", n, sum, squares, wide[n])
			}
		}
	})
}
