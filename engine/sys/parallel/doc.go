// Package parallel spreads numbered pieces of work over every core.
package parallel
