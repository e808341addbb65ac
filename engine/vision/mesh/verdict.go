package mesh

import "math"

// Verdict says whether a face's points can be believed. Its zero value is none of the three.
type Verdict uint8

const (
	// Sure is a face with both eyes in view.
	Sure Verdict = iota + 1
	// Doubtful is a face that the network half believes in: a hidden, blurred or cut-off one, or no face at all.
	Doubtful
	// Profile is a head seen from the side. Its points and pose say roughly where it is, and nothing more.
	Profile
)

func (v Verdict) String() string {
	return map[Verdict]string{Sure: "sure", Doubtful: "doubtful", Profile: "profile"}[v]
}

// The limits were chosen on the London set. There, three-quarter views reach a yaw of 49 degrees and fall to a
// presence of 11.4, and misjudged profiles rise to 11.2. Presence alone cannot part them, but one more pass can:
// it moves the points of the first by at most 0.025 sizes, and those of the second by at least 0.043.
const (
	mostYaw       = 52
	clearPresence = 14
	leastPresence = 8
	mostDrift     = 0.035
)

// judge gives a face its verdict, with one more pass of the mesh if it is on the border.
func judge(mesh *viewer, p photo, f *Face) Verdict {
	switch {
	case math.Abs(f.Yaw) > mostYaw:
		return Profile
	case f.Presence >= clearPresence:
		return Sure
	case f.Presence < leastPresence:
		return Doubtful
	}
	again, _ := runMesh(mesh, p, squareAround(&f.Points))
	drift := 0.0
	for i, point := range again {
		drift += point.Flat().Distance(f.Points[i].Flat()) / PointCount
	}
	if drift > mostDrift*f.Size {
		return Doubtful
	}
	return Sure
}
