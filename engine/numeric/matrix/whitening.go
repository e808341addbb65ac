package matrix

import "gonum.org/v1/gonum/mat"

// Whitening returns the matrix by which to multiply rows of a positive definite covariance,
// so that their covariance becomes the identity.
func Whitening(covariance *mat.SymDense) Matrix {
	var factors mat.Cholesky
	factors.Factorize(covariance)
	var inverse mat.TriDense
	_ = inverse.InverseTri(factors.RawU()) // it only warns of poor conditioning
	n := covariance.SymmetricDim()
	whitening := New(n, n)
	for i := range n {
		for k := range n {
			whitening.Row(i)[k] = float32(inverse.At(i, k))
		}
	}
	return whitening
}
