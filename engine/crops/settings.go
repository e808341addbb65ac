package crops

import (
	"fmt"

	"gaborscope/engine/face"
)

// Mode says whether faces are aligned by their eyes.
type Mode string

// The modes. An empty Mode is Auto.
const (
	Auto   Mode = "auto" // align, unless the images are aligned already
	None   Mode = "none" // take the images as they are
	ByEyes Mode = "eyes" // always align
)

// Settings say how photos become crops. Images taken as they are keep their own size, whatever the frame.
type Settings struct {
	Frame face.Frame `json:"frame"`
	Align Mode       `json:"align"`
}

// The limits on crops.
const (
	MinSide     = 8    // of a frame, or of an image taken as it is
	MaxSide     = 1024 // of a frame
	MaxAsIsSide = 256  // larger images taken as they are get shrunk to this
)

func (s Settings) check() error {
	f := s.Frame
	switch {
	case s.Align == None:
		return nil
	case s.Align != Auto && s.Align != ByEyes && s.Align != "":
		return fmt.Errorf("the alignment must be auto, none or eyes, not %q", s.Align)
	case min(f.W, f.H) < MinSide || max(f.W, f.H) > MaxSide:
		return fmt.Errorf("a crop must be %d to %d pixels each way, not %d x %d", MinSide, MaxSide, f.W, f.H)
	case f.EyeDistance >= 1 && f.EyeDistance <= float64(f.W) && f.EyeRow >= 0 && f.EyeRow < float64(f.H):
		return nil
	}
	return fmt.Errorf("eyes %g pixels apart on row %g do not fit in a crop of %d x %d", f.EyeDistance, f.EyeRow, f.W, f.H)
}
