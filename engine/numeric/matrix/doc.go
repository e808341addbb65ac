// Package matrix holds the inner loops that tphakala/simd lacks: matrix products in float32 and in 16-bit whole
// numbers, the layers of a convolutional network, the steps of a filter's response, the two scans of the SVM solver,
// running distances, the widening of bytes, and local binary patterns with their counts. Each has a portable form and,
// on amd64, a generated one. The products and the layers also have one for arm64.
package matrix

//go:generate go run ./gen -out kernels_amd64.s -stubs stubs_amd64.go -pkg matrix
