// Package svm trains linear support vector machines with hinge loss and the bias as a
// constant feature of 1, the form of LIBLINEAR (Fan et al., 2008) and of the margin paper's
// equation 10. Every solve centres the rows on μ, the mean of those that it trains on.
// With β = y·α and K = (X − μ)S(X − μ)ᵀ + 1, the dual problem is
//
//	minimise ½ βᵀKβ − yᵀβ, with 0 ≤ y·β ≤ C.
//
// Gram solves it from the rows' inner products; Solve does so from the features, and forms few of those products.
package svm
