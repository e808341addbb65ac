// Package imagefile tells the format of an image from its first bytes, without decoding it.
package imagefile
