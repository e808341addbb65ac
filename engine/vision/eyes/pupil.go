package eyes

import (
	"math"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/resources/cascades"
)

// pupil is where the pupil cascade ends up from a guess.
type pupil struct {
	face.Point
	// scatter is how far its walkers disagree, in eye distances: about 0.01 on an eye, and 0.05 or more elsewhere.
	scatter float64
}

// walkers is how many slightly different windows are tried; half of them see the mirror image.
const walkers = 16

type walker struct {
	face.Point
	side float64
	hand float64 // -1 when mirrored
}

// eyeWindow is the walkers' first window: its height in eye distances, and its width over its height.
type eyeWindow struct{ height, squeeze float64 }

// A wide window keeps the walkers from settling on an eye's corner. On the far side of a turned
// head the eye is narrower, and a small window takes in less of the background.
var frontalEye, nearEye, farEye = eyeWindow{1.05, 1}, eyeWindow{0.95, 1}, eyeWindow{0.76, 0.7}

func (c closeUp) pupils(guess face.Eyes, v view) (left, right pupil) {
	switch {
	case v < front:
		return c.pupilNear(guess.Left, farEye), c.pupilNear(guess.Right, nearEye)
	case v > front:
		return c.pupilNear(guess.Left, nearEye), c.pupilNear(guess.Right, farEye)
	}
	return c.pupilNear(guess.Left, frontalEye), c.pupilNear(guess.Right, frontalEye)
}

// pupilNear looks for a pupil around a point of the photo.
func (c closeUp) pupilNear(guess face.Point, first eyeWindow) pupil {
	const goldenAngle = 2.399963229728653
	near, side, squeeze := c.InCrop(guess), first.height*closeUpSpan, first.squeeze
	var all [walkers]walker
	for i := range all {
		// A sunflower spiral covers the neighbourhood evenly, with no random numbers.
		seed, hand := float64(i/2), float64(1-2*(i%2))
		sin, cos := math.Sincos(seed * goldenAngle)
		radius := 0.12 * side * math.Sqrt((seed+0.5)/(walkers/2))
		start := face.Point{X: near.X + radius*cos*squeeze*hand, Y: near.Y + radius*sin}
		all[i] = walker{start, side * (1 + 0.08*math.Sin(seed)), hand}
	}
	c.walk(&all, squeeze)
	median := func(of func(walker) float64) float64 {
		var values [walkers]float64
		for i, w := range all {
			values[i] = of(w)
		}
		slices.Sort(values[:])
		return (values[walkers/2-1] + values[walkers/2]) / 2
	}
	at := face.Point{X: median(func(w walker) float64 { return w.X }), Y: median(func(w walker) float64 { return w.Y })}
	return pupil{c.InPhoto(at), median(func(w walker) float64 { return at.Distance(w.Point) }) / closeUpSpan}
}

// walk runs the pupil cascade: each stage's trees vote for a move, and then the window shrinks.
// The file is a header, then each tree's nodes and its leaves' moves.
func (c closeUp) walk(all *[walkers]walker, squeeze float64) {
	file, pix := cascades.Pupil, c.img.Pix
	stages, shrink, trees, depth := intAt(file, 0), float64(floatAt(file, 4)), intAt(file, 8), intAt(file, 12)
	nodes := 1<<depth - 1
	file = file[headerSize:]
	for range stages {
		var lenses [walkers]lens
		for i, w := range all {
			lenses[i] = newLens(w.Point, w.hand*w.side*squeeze, w.side)
		}
		for range trees {
			var reached [walkers]int
			for range depth {
				for i, node := range &reached {
					l, code := &lenses[i], file[node*nodeSize:][:nodeSize]
					first := pix[l.at(signed(code[0]), signed(code[1]))]
					second := pix[l.at(signed(code[2]), signed(code[3]))]
					reached[i] = 2*node + 1 + oneIf(first > second)
				}
			}
			moves := file[nodes*nodeSize:]
			for i, node := range &reached {
				w, leaf := &all[i], node-nodes
				w.Y += float64(floatAt(moves, 8*leaf)) * w.side
				w.X += float64(floatAt(moves, 8*leaf+4)) * w.side * w.hand * squeeze
			}
			file = moves[8*(nodes+1):]
		}
		for i := range all {
			all[i].side *= shrink
		}
	}
}
