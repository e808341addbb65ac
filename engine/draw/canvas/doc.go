// Package canvas is a vg.Canvas that records a drawing and plays it back on a Surface: as pixels, SVG, PDF or a slide.
// What is recorded is in points from the top left. The surfaces stand in for those of gonum/plot, which neither
// embed Unicode fonts nor draw fast enough to follow a slider. The same drawing always gives the same bytes.
package canvas
