// Package figuretest makes up figures of every kind that the studies produce, for
// testing how they are drawn and exported. None of their numbers is a result.
package figuretest
