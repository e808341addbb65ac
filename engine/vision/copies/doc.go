// Package copies finds pictures that are the same photo, resized, saved again, mirrored, brightened or trimmed.
//
// Sieves of rising cost keep the work in step with the number of pictures. An index of short keys gives each
// picture a shortlist, tiny sketches thin that out, and what is left is laid exactly over it and compared in detail.
package copies
