package marks

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"gaborscope/engine/study"
)

// Mark is a one-way digest of a person's ID or of a photo's pixels.
type Mark [8]byte

func digest(text string) Mark {
	sum := sha256.Sum256([]byte(text))
	return Mark(sum[:])
}

// OfID takes the ID as the user gave it, since a study may join several into one person.
func OfID(faces *study.Faces, sample int) Mark {
	return digest("person " + strings.ToLower(faces.Data.Faces[faces.Rows[sample]].Subject))
}

// OfPhoto is the same for photos of the same size and pixels.
func OfPhoto(faces *study.Faces, sample int) Mark {
	hash := faces.Crops.Faces[faces.Rows[sample]].Hash
	return digest(fmt.Sprintf("photo %d %d %d", hash.Size.X, hash.Size.Y, hash.Sum))
}
