// Package orient is the orientation paper's study: it prunes the sets of wavelet orientations by
// the average face's HOG, tries the rest with LGBMP and an SVM, and reports the accuracy of the
// choice on people who had no part in it.
package orient
