//go:build !purego

package matrix

import "testing"

// onEveryPath runs test with each set of kernels that this processor has.
func onEveryPath(t *testing.T, test func(*testing.T)) {
	avx2, avx512 := hasAVX2, hasAVX512
	defer func() { hasAVX2, hasAVX512 = avx2, avx512 }()
	if hasAVX512 {
		t.Run("AVX-512", test)
	}
	hasAVX512 = false
	if hasAVX2 {
		t.Run("AVX2", test)
	}
	hasAVX2 = false
	t.Run("portable", test)
}
