// Package typeface sets text in the fonts that the program carries: Liberation
// Sans, and DejaVu Sans for what that lacks. Text is measured without kerning or
// hinting, so a line is equally wide on screen, in an SVG and in a PDF.
package typeface
