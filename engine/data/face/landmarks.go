package face

// Scheme says which part of a face each of a list of points marks.
type Scheme uint8

// The schemes.
const (
	UnknownScheme Scheme = iota // the points lie on the face, in an order that is not known
	Pupils                      // 2 points
	CelebA                      // 5
	BioID                       // 20
	IBUG                        // the 68 of 300-W
	MUCT                        // 76
	WebMorph                    // the 189 of its FRL template
	Mesh                        // the 478 that the face finder places
)

// Landmarks are points on one face, in its photo.
type Landmarks struct {
	Scheme Scheme
	Points []Point
}
