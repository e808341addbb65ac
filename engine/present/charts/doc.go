// Package charts turns datasets, filter banks and the results of studies into figures.
//
// Each function lists Items and does no work, so the window may call it as it draws. An Item's Make
// builds the figure, with its title, caption and credit, and says what lies under the pointer.
// The list for a run follows from its settings, so it stays the same from snapshot to snapshot.
package charts
