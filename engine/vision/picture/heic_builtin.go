//go:build !nodynamic

package picture

import _ "unsafe" // for go:linkname

// Built without its nodynamic tag, the HEIC library prefers whatever libheif the system has.
// This turns it back to its own, so that a photo has the same pixels on every computer.
//
//go:linkname usesSystemLibheif github.com/gen2brain/heic.dynamic
var usesSystemLibheif bool

func init() { usesSystemLibheif = false }
