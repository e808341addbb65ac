// Package detect is the margin paper's study: for each label and each feature set, a linear
// SVM is trained and tested on different people. It also saves and applies the detectors.
package detect
