// Package dataset turns a folder of photos and the tables beside it into a list
// of faces with subjects and labels, and answers questions about that list.
//
// Open lists the files, lets package layout read what a published dataset
// tells, and joins the tables. Every source (layout, subfolders, file names,
// tables) gives columns of raw text with a value for each face; their roles then
// decide which become the subject, the eyes and the labels. No image is decoded
// and no file is changed.
package dataset
