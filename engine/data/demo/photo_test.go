package demo

import (
	"image"
	"math"
	"testing"

	"gaborscope/engine/data/face"
)

// irisCentre is the centroid of the pure green near a place.
func irisCentre(picture *image.RGBA, near face.Point) face.Point {
	var x, y, total float64
	for row := int(near.Y) - 8; row <= int(near.Y)+8; row++ {
		for column := int(near.X) - 8; column <= int(near.X)+8; column++ {
			c := picture.RGBAAt(column, row)
			green := clamp(float64(c.G)-float64(max(c.R, c.B))-10, 0, 30)
			x += green * float64(column)
			y += green * float64(row)
			total += green
		}
	}
	return face.Point{X: x / total, Y: y / total}
}

func TestReportedEyesAreWhereTheIrisesAreDrawn(t *testing.T) {
	c := newCamera()
	for index := range 4 {
		d := newDice(3, index)
		p := newPerson(d, sides[index%2])
		p.iris = colour{g: 1}
		p.eyeOpening = 1.8 // wide open, so that the lids hide none of it
		model := newModel(d, p)
		for _, degrees := range []float64{0, -30, 30} {
			gaping := &expression{mouthStretch: 1, lipsPart: 1}
			eyes := model.turned(degrees).photograph(c.picture, c.motion, d, gaping, newStudio(d))
			for _, eye := range []face.Point{eyes.Left, eyes.Right} {
				drawn := irisCentre(c.picture, eye)
				miss := math.Hypot(drawn.X-eye.X, drawn.Y-eye.Y)
				if math.IsNaN(miss) || miss > 0.6 {
					t.Errorf("person %d at %v degrees: drawn at %v, reported at %v", index, degrees, drawn, eye)
				}
			}
			if eyes.Left.X >= eyes.Right.X {
				t.Errorf("the eyes are swapped: %+v", eyes)
			}
		}
	}
}

func TestEachUnitMovesItsOwnPartOfTheFace(t *testing.T) {
	d := newDice(1, 0)
	pose := newModel(d, newPerson(d, 1)).turned(0)
	room := newStudio(d)
	draw := func(e expression) (*image.RGBA, face.Eyes) {
		c := newCamera()
		return c.picture, pose.photograph(c.picture, c.motion, newDice(1, 1), &e, room)
	}
	neutral, eyes := draw(expression{})
	noseRow := int(eyes.Left.Y + pose.noseY*pixelsPerMM)
	for u := range unitCount {
		var e expression
		e[u] = weakestIntensity
		picture, _ := draw(e)
		var above, below int
		for i, value := range picture.Pix {
			switch {
			case math.Abs(float64(value)-float64(neutral.Pix[i])) < 10:
			case i/picture.Stride < noseRow:
				above++
			default:
				below++
			}
		}
		upperFace := u <= noseWrinkler
		if above+below < 100 || upperFace != (above > below) {
			t.Errorf("%s changed %d values above the nose's base and %d below", unitNames[u], above, below)
		}
	}
}

func TestEveryUnitIsCommonAndNoneContradictsAnother(t *testing.T) {
	const displays = 600
	d := newDice(1, 0)
	var counts [unitCount]int
	for i := range displays {
		e := newExpression(d, i%len(themes))
		if e == (expression{}) || e[lipsPart] > 0 && e[lipPressor] > 0 || e[mouthStretch] > e[lipsPart] {
			t.Fatalf("impossible expression %v", e)
		}
		for u, intensity := range e {
			if intensity > 0 {
				counts[u]++
			}
		}
	}
	for u, count := range counts {
		if count < displays/15 || count > displays*2/3 {
			t.Errorf("%s is in %d of %d displays", unitNames[u], count, displays)
		}
	}
}
