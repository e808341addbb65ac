// Package angles holds a set of the wavelet bank's eight orientations and the record of where it
// was selected, so that no study tests a person with a set that they helped to choose.
package angles
