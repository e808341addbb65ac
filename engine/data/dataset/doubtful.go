package dataset

import (
	"slices"

	"gaborscope/engine/data/face"
)

// DoubtfulEyes marks, in the column eyes_from of an exported table, eyes that nobody has accepted.
const DoubtfulEyes = "doubtful"

// dropDoubtfulEyes keeps the finder's own guesses from coming back from a table as annotations.
// Eyes that were placed by hand, or whose cell was emptied to accept them, come back as placed by hand.
func (im *importer) dropDoubtfulEyes() {
	at := slices.IndexFunc(im.sources, func(s *source) bool { return nameKey(s.name) == nameKey("eyes_from") })
	if at < 0 {
		return
	}
	dropped := 0
	for i, from := range im.sources[at].values {
		f := &im.Faces[i]
		switch {
		case f.EyesFrom != "table":
		case from == "" || fold(from) == fold(HandPlaced):
			f.EyesFrom = HandPlaced
		case fold(from) == fold(DoubtfulEyes):
			f.Eyes = face.Eyes{}
			f.EyesFrom = ""
			dropped++
		}
	}
	if dropped > 0 {
		im.Import.notef("The table's eye positions were not used for %s whose eyes_from is %q. "+
			"To accept a photo's eyes, empty that cell.", counted(dropped, "photo"), DoubtfulEyes)
	}
}
