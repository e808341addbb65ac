// Package figure describes figures as plain data and draws them, by one code for the screen and for files.
//
// A study fills a Figure, the user's Edits change it, and a Style gives it a size.
// Draw lays it out from the outside in: the page (title and credit), its parts
// (legends), a grid of panels with aligned axes, and the charts, pictures,
// tables and words in them. Series are drawn by the plotters of gonum/plot.
// Text that does not fit is wrapped, then shrunk, and only then cut;
// if texts still collide, the whole figure is drawn again in smaller type.
package figure
