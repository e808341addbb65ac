// Package regress tests how well features predict a label on held-out people, and on shuffles of that label.
// It is what the studies built on ridge regression share.
package regress
