// Package recognise is the orientation paper's face recognition: Gabor features or plain
// pixels, PCA on a gallery, and the nearest neighbour of each other photo.
package recognise
