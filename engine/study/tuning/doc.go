// Package tuning maps which orientations, spatial frequencies and places of the face carry a label.
package tuning
