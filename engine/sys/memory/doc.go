// Package memory says how much memory a job may plan on, so that one too large is refused before it starts.
package memory
