// Package dataset turns a folder of photos and the tables beside it into a list
// of faces with subjects and labels, and answers questions about that list.
//
// Open lists the files, lets package published read what a published dataset
// tells, and joins the tables. Every source (layout, subfolders, file names,
// tables) gives columns of raw text with a value for each face; their roles then
// decide which become the subject, the eyes and the labels. No image is decoded
// and no file is changed.
//
// In the order of the work: scan.go lists the files; link.go finds the column by
// which a table fits the photos; join.go and logs.go add its columns; identity.go
// chooses the column that names the person; sources.go applies the roles.
package dataset
