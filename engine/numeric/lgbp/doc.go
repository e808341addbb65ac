// Package lgbp describes a face by local binary patterns of its Gabor magnitude pictures, and
// maps each region's histogram to one number that separates two classes (LGBMP; Xia, Sun and Lu, 2008).
package lgbp
