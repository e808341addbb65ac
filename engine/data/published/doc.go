// Package published recognises published face datasets by their file names and
// reads the annotations that come with them. Each dataset is an entry in
// catalogue.go: a pattern whose named groups become columns, the words behind
// its codes and, where it has annotation files, a function that reads them.
package published
