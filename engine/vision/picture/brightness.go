package picture

import "image"

// Grey returns the brightness of a photo that Decode gave, as DecodeGrey would have. It may take over its memory.
func Grey(photo image.Image) *image.Gray { return brightness(photo) }
