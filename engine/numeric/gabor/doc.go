// Package gabor describes banks of oriented filters, reduces a bank to its weighting S,
// and computes filter responses and the features made from them.
//
// x runs right and y runs down. An orientation is the direction of the wave vector, so
// 0 means vertical stripes. Convolution is circular.
package gabor
