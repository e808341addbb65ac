// Package align turns, scales and shifts a photo so that its face lands in a frame.
package align
