// Package svm trains linear support vector machines with hinge loss and the bias as a
// constant feature of 1, the form of LIBLINEAR (Fan et al., 2008) and of the margin paper's
// equation 10. With β = y·α and K = XSXᵀ + 1, the dual problem is
//
//	minimise ½ βᵀKβ − yᵀβ, with 0 ≤ y·β ≤ C.
//
// Gram solves it from the matrix K; Features solves it without ever forming K.
package svm
