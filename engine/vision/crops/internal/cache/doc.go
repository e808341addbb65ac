// Package cache keeps values between runs, under os.UserCacheDir. Whatever goes wrong with
// its files, the worst result is a value that is not found.
//
// Values are written in packs of a few megabytes that never change, so programs that share the cache need no lock.
package cache
