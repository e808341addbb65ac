package crops

import (
	"cmp"
	"fmt"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/mesh"
)

// Mode says how faces are aligned.
type Mode string

// The modes. An empty Mode is Auto.
const (
	Auto    Mode = "auto"  // ByFace, unless the images are aligned already
	None    Mode = "none"  // take the images as they are
	ByFace  Mode = "face"  // turn, scale and shift by a fit of the stable points
	ByEyes  Mode = "eyes"  // the same by the two pupils alone
	ByShape Mode = "shape" // warp every face to the canonical one

	// ByLevelFace is ByFace with the eyes level instead of the midline upright. Only a Recipe asks for it.
	ByLevelFace Mode = "level-face"
)

// Settings say how photos become crops. Images taken as they are have their commonest size, whatever the frame.
type Settings struct {
	Frame face.Frame `json:"frame"`
	Align Mode       `json:"align"`
}

// The limits on crops.
const (
	MinSide     = 8   // of an image taken as it is
	MaxAsIsSide = 256 // larger images taken as they are get shrunk to this
)

func (s Settings) check() error {
	switch s.Align {
	case None:
		return nil
	case Auto, ByFace, ByLevelFace, ByEyes, ByShape, "":
		return s.Frame.Check()
	}
	return fmt.Errorf("the alignment must be auto, none, face, eyes or shape, not %q", s.Align)
}

// Recipe records how a set's crops were made, so that other photos can be made alike.
// Version 1.0.0 recorded none: it aligned by the eyes, which another finder placed.
type Recipe struct {
	Align  Mode            `json:"align,omitempty"` // never Auto
	Finder mesh.FinderName `json:"finder,omitempty"`
	// Upright is false where ByFace made the eyes level.
	Upright bool `json:"upright,omitempty"`
}

// Mode returns the mode that repeats the recipe. asIs is needed only where none was recorded.
func (r Recipe) Mode(asIs bool) Mode {
	if asIs {
		return None
	}
	if r.Align == ByFace && !r.Upright {
		return ByLevelFace
	}
	return cmp.Or(r.Align, ByEyes)
}
