// Package fourier transforms pictures of any size, odd and prime ones included.
//
// A real picture's spectrum has X(−f) = conj X(f), so it holds only N real numbers.
// The Hartley transform H(f) = Re X(f) − Im X(f) stores them one to a frequency, and
// for any weighting with S(f) = S(−f),
//
//	Σ S(f) conj(X(f)) Y(f) = Σ S(f) Hx(f) Hy(f).
//
// That is the packing into N numbers, not 2N, that the margin paper's appendix leaves
// out. At the size of a face, two matrix products beat a fast transform.
package fourier
