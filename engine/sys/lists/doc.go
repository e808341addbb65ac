// Package lists holds the two slice helpers that the standard library lacks.
package lists
