// Package engine holds no code of its own. Its groups of packages, none of which imports Fyne, are:
//
//	sys      parallel work, memory, and files written safely
//	numeric  matrices, filters, classifiers and statistics
//	data     files to a list of faces
//	vision   photos to aligned crops
//	study    who is studied and in which folds, with a package for each study
//	draw     figures as data, and their drawing on screen and in files
//	project  what users keep
//	present  results to figures, tables, wording and the report
//
// A group imports only those above it.
package engine
