// Package face holds the geometry of a face in a photo: its points, its eyes, and the frame that it is cropped to.
package face
