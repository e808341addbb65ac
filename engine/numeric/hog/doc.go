// Package hog is the orientation paper's histogram of gradient directions (section 2.2).
// Angles follow package gabor: x runs right, y runs down, and 0 means vertical stripes.
package hog
