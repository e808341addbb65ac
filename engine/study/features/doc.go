// Package features names the ways of describing a face, and turns faces into rows for the studies that train.
package features
