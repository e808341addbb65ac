// Package pca finds the principal components of a set of faces.
package pca
