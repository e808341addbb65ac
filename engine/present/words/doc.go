// Package words writes numbers, lists and the phrases about a study that captions and methods share.
package words
