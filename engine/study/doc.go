// Package study holds what every study shares: the choice of faces and their pixels, the cohort and its losses,
// folds of whole subjects, the refusals to train, and the pacing of progress snapshots.
package study
