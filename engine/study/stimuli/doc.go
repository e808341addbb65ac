// Package stimuli makes pictures of faces for experiments: cut at any size, masked, filtered to a band of
// frequencies and orientations, and matched in luminance and contrast or in their whole amplitude spectrum.
package stimuli
