// Package face holds the geometry of a face in a photo, and cuts the face out so that its eyes land on fixed points.
package face
