// Package suspects finds the people whose labels or IDs look wrong, with no detector's help.
package suspects
