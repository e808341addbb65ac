// Package explicit does the margin paper's filtering and training the slow and literal way, in float64,
// so that tests have a truth that shares no code with the engine.
package explicit
