// Package study holds what every study shares: the choice of faces, their division into
// folds of whole subjects, and the pacing of progress snapshots.
package study
