// Package tiff lays out the pixels of a TIFF file, and leaves each compression to its library.
// x/image/tiff refuses CMYK, JPEG, real numbers, planes and grey with alpha, and its forks garble some of them.
package tiff
