package crops

import (
	"encoding/binary"
	"image"

	"gaborscope/engine/crops/internal/cache"
	"gaborscope/engine/dataset"
	"gaborscope/engine/face"
)

// method must change whenever the same photo would give another record, so that older ones are no longer found.
const method = 2

// version tells one state of a photo from another.
type version struct {
	Size              int64
	Modified, Changed int64  // nanoseconds
	Identity          uint64 // the file's number on its disk, or the checksum of pixels held in a table
}

// versionOf does not read the photo's file.
func versionOf(d *dataset.Dataset, i int) (version, error) {
	if held := d.Faces[i].Pixels; held != nil {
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
	r := recipe{method, v, f.Eyes, int64(l.W), int64(l.H), l.EyeDistance, l.EyeRow}
	description, _ := binary.Append([]byte(f.File), binary.LittleEndian, &r) // fails only for types of no fixed size
	return cache.KeyOf(description)
}

// recordHead opens a cached crop. Its Problem and its Pix follow.
type recordHead struct {
	PhotoW, PhotoH int32
	Sum            uint64
	Eyes           face.Eyes
	Doubtful       bool
	ProblemLength  uint16
}

// appendRecord leaves out EyesFrom, which follows from the dataset.
func appendRecord(dst []byte, c Crop) []byte {
	head := recordHead{int32(c.Hash.Size.X), int32(c.Hash.Size.Y), c.Hash.Sum, c.Eyes, c.Doubtful, uint16(len(c.Problem))}
	dst, _ = binary.Append(dst, binary.LittleEndian, &head)
	return append(append(dst, c.Problem...), c.Pix...)
}

// parseRecord returns a crop that shares the record's memory, if the record holds a problem or that many pixels.
func parseRecord(record []byte, pixels int) (Crop, bool) {
	var head recordHead
	n, err := binary.Decode(record, binary.LittleEndian, &head)
	if err != nil {
		return Crop{}, false
	}
	c := Crop{Eyes: head.Eyes, Doubtful: head.Doubtful, Hash: Hash{image.Pt(int(head.PhotoW), int(head.PhotoH)), head.Sum}}
	if head.ProblemLength > 0 {
		c.Problem = string(record[n:])
		return c, len(c.Problem) == int(head.ProblemLength)
	}
	c.Pix = record[n:]
	return c, len(c.Pix) == pixels
}
