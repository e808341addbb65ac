// Package packaging holds the scripts that make the packages, and the check of what may go into them.
package packaging
