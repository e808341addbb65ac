// Package suspects finds the labels and IDs that are most worth a second look.
package suspects
