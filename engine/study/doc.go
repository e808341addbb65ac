// Package study holds what every study shares: the choice of faces, their division into
// folds of whole subjects, the check on memory, and the pacing of progress snapshots.
package study
