// Package catalogue is what the window and the commands share: the form in which a study is described to both,
// the list of every figure that a project can make, and their export.
package catalogue
