// Package imed is the standardising transform of the image Euclidean distance (Wang, Zhang
// and Feng, 2005). Ordinary distances between transformed pictures forgive small shifts.
package imed
