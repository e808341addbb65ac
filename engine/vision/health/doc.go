// Package health lists what deserves a second look in a dataset before it is studied.
package health
