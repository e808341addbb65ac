// Package store reads and writes the files that users keep: projects, runs, detectors and
// orientation sets. Each is JSON in an envelope that names its format and version and holds
// a checksum, so that a damaged file or one from a later release is refused, not misread.
package store
