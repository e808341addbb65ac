// Package portrait shows one face as the studies see it: aligned, beside its neutral, and as their difference.
package portrait
