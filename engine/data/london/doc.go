// Package london downloads the front views of the Face Research Lab London Set.
// It is the program's only use of the network.
//
// The files come from one fixed commit and are checked against the sizes and
// SHA-256 sums in london-download.csv.
package london
