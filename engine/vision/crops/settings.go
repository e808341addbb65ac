package crops

import (
	"fmt"

	"gaborscope/engine/data/face"
)

// Mode says whether faces are aligned by their eyes.
type Mode string

// The modes. An empty Mode is Auto.
const (
	Auto   Mode = "auto" // align, unless the images are aligned already
	None   Mode = "none" // take the images as they are
	ByEyes Mode = "eyes" // always align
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
	case Auto, ByEyes, "":
		return s.Frame.Check()
	}
	return fmt.Errorf("the alignment must be auto, none or eyes, not %q", s.Align)
}
