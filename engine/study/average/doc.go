// Package average makes the average face of a set, or of each of its groups.
package average
