package demo

import (
	"fmt"
	"image"

	"gaborscope/engine/data/face"
)

// views name the side of the image that the nose points to.
var views = [...]struct {
	name  string
	side  float64
	peaks int
}{{"front", 0, 5}, {"left", -1, 1}, {"right", 1, 1}}

// groups differ in build, on either side of the middle.
var groups = [...]struct {
	name string
	side float64
}{{"A", -1}, {"B", 1}}

// record is what is known about one photo.
type record struct {
	file, subject, view, group string
	expression                 expression
	eyes                       face.Eyes
}

// camera holds the buffers that one goroutine draws in.
type camera struct {
	picture *image.RGBA
	motion  *motion
}

func newCamera() camera {
	return camera{image.NewRGBA(image.Rect(0, 0, photoWidth, photoHeight)), newMotion()}
}

// sitting draws each photo of one person and hands it to keep, which must not hold on to the picture.
func (c camera) sitting(seed uint64, index int, keep func(record, *image.RGBA) error) error {
	d := newDice(seed, index)
	subject := fmt.Sprintf("p%03d", index+1)
	group := groups[index%len(groups)]
	model := newModel(d, newPerson(d, group.side))
	room := newStudio(d)
	order := d.Perm(len(themes))
	shown := 0
	for _, view := range views {
		pose := model.turned(view.side * d.between(25, 30))
		for frame := range view.peaks + 1 {
			r := record{subject: subject, view: view.name, group: group.name}
			r.file = fmt.Sprintf("%s/%s_%s_%d.jpg", imageFolder, subject, view.name, frame)
			if frame > 0 {
				r.expression = newExpression(d, order[shown%len(order)])
				shown++
			}
			r.eyes = pose.photograph(c.picture, c.motion, d, &r.expression, room)
			if err := keep(r, c.picture); err != nil {
				return err
			}
		}
	}
	return nil
}
