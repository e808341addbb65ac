// Package canvas records a drawing once and plays it back as pixels, SVG or PDF.
//
// Lengths are points, x runs right and y runs down. The back ends stand in for
// those of gonum/plot, which neither embed Unicode fonts nor draw text and
// pictures fast enough to follow a slider. The same drawing always gives the same bytes.
package canvas
