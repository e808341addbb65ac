// Package export writes figures and their numbers to files.
//
// The same figure and style always give the same bytes, and a file that is
// already there is replaced only by a complete one.
package export
