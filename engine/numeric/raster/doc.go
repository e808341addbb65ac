// Package raster holds grey pictures of real numbers, on which the filters work.
package raster
