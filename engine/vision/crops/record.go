package crops

import (
	"encoding/binary"
	"image"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/crops/internal/cache"
)

// method must change whenever the same photo would give another record, so that older ones are no longer found.
const method = 5

// version tells one state of a photo from another.
type version struct {
	Size              int64
	Modified, Changed int64  // nanoseconds
	Identity          uint64 // the file's number on its disk, or the checksum of pixels held in a table
}

// versionOf does not read the photo's file.
func versionOf(d *dataset.Dataset, i int) (version, error) {
	held := d.Faces[i].Pixels
	if held != nil {
		return version{Size: int64(len(held)), Identity: checksum(held)}, nil
	}
	return fileVersion(pathOf(d, i))
}

// recipe is everything that a cached crop depends on, besides its file's name.
type recipe struct {
	Method              int64
	Photo               version
	Given               face.Eyes
	W, H                int64
	EyeDistance, EyeRow float64
}

// key names the crop of a photo in a layout. The zero layout names the eyes alone, which every frame shares.
func (l layout) key(f *dataset.Face, v version) cache.Key {
	r := recipe{
		Method:      method,
		Photo:       v,
		Given:       f.Eyes,
		W:           int64(l.W),
		H:           int64(l.H),
		EyeDistance: l.EyeDistance,
		EyeRow:      l.EyeRow,
	}
	description, _ := binary.Append([]byte(f.File), binary.LittleEndian, &r) // fails only for types of no fixed size
	return cache.KeyOf(description)
}

// recordHead opens a cached crop. Its Pix follow.
type recordHead struct {
	PhotoW, PhotoH          int32
	Sum                     uint64
	Eyes                    face.Eyes
	Doubtful                bool
	Flaw                    Flaw
	EyesOutside, OtherShape bool // problems whose data follow from the sizes
}

// appendRecord leaves out EyesFrom, which follows from the dataset.
func appendRecord(dst []byte, c Crop) []byte {
	head := recordHead{
		PhotoW:   int32(c.Hash.Size.X),
		PhotoH:   int32(c.Hash.Size.Y),
		Sum:      c.Hash.Sum,
		Eyes:     c.Eyes,
		Doubtful: c.Doubtful,
	}
	switch problem := c.Problem.(type) {
	case Flaw:
		head.Flaw = problem
	case EyesOutside:
		head.EyesOutside = true
	case OtherShape:
		head.OtherShape = true
	}
	dst, _ = binary.Append(dst, binary.LittleEndian, &head)
	return append(dst, c.Pix...)
}

// parseRecord returns a crop that shares the record's memory, if the record holds a problem or a crop of that size.
func parseRecord(record []byte, size image.Point) (Crop, bool) {
	var head recordHead
	n, err := binary.Decode(record, binary.LittleEndian, &head)
	if err != nil {
		return Crop{}, false
	}
	photo := image.Pt(int(head.PhotoW), int(head.PhotoH))
	c := Crop{Eyes: head.Eyes, Doubtful: head.Doubtful, Hash: Hash{photo, head.Sum}}
	switch {
	case head.Flaw != 0:
		c.Problem = head.Flaw
	case head.EyesOutside:
		c.Problem = EyesOutside{photo}
	case head.OtherShape:
		c.Problem = OtherShape{photo, size}
	default:
		c.Pix = record[n:]
		return c, len(c.Pix) == size.X*size.Y
	}
	return c, n == len(record)
}
