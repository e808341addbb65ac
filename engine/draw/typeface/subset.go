package typeface

import "codeberg.org/go-pdf/fpdf"

// Subset returns a TrueType font that holds only the given characters.
func (f *Face) Subset(characters string) []byte { return fpdf.UTF8CutFont(f.File(), characters) }
