// Package deck writes PowerPoint files. It is a back end of the canvas that keeps a drawing editable:
// a series is one named shape or group, labels are text boxes, and tables are tables.
package deck
