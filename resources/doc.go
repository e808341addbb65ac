// Package resources holds the pictures that are built into the program.
package resources
