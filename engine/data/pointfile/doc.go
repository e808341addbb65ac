// Package pointfile reads the files that mark points on one face (.tem, .pts,
// .eye and the like) and finds the pupils among those points.
package pointfile
