// Package crops turns a dataset's photo files into grey faces of one size.
//
// Load decides whether the images are aligned already, finds each face, checks any given eyes against
// it, and keeps what was slow to compute in a cache. A file that cannot be used becomes a
// problem of that face, never of the run. Health lists what deserves a second look.
package crops
