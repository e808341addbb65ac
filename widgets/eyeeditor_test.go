package widgets

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"gaborscope/engine/data/face"
)

func eyesAt(leftX, leftY, rightX, rightY float64) face.Eyes {
	return face.Eyes{Left: face.Point{X: leftX, Y: leftY}, Right: face.Point{X: rightX, Y: rightY}}
}

// editing shows a photo of 200 pixels at twice its size, so pixel x has its centre at 2x + 1 on screen.
type editing struct {
	*screen
	editor   *EyeEditor
	portrait Portrait
	placed   []face.Eyes
}

func newEditing(t *testing.T) *editing {
	e := &editing{screen: newScreen(t), editor: NewEyeEditor()}
	e.editor.OnPlaced = func(eyes face.Eyes) { e.placed = append(e.placed, eyes) }
	e.show(e.editor, 400, 400)
	e.portrait = Portrait{
		Picture: image.NewGray(image.Rect(0, 0, 50, 50)),
		Size:    image.Pt(200, 200),
		Eyes:    eyesAt(70, 80, 130, 80),
	}
	e.editor.Set(e.portrait)
	e.Focus(e.editor)
	return e
}

func (e *editing) drag(from, to fyne.Position) {
	event := &fyne.DragEvent{Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)}
	event.Position = to
	e.editor.Dragged(event)
}

func (e *editing) expectPlaced(want face.Eyes) {
	e.t.Helper()
	if len(e.placed) == 0 {
		e.t.Fatal("no eyes were placed")
	}
	got := e.placed[len(e.placed)-1]
	if got.Left.Distance(want.Left) > 1e-3 || got.Right.Distance(want.Right) > 1e-3 {
		e.t.Errorf("the eyes are at %v, want %v", got, want)
	}
}

func TestADraggedEyeIsPlacedOnRelease(t *testing.T) {
	e := newEditing(t)
	moves := 0
	e.editor.OnMoving = func(face.Eyes) { moves++ }
	e.drag(fyne.NewPos(261, 161), fyne.NewPos(281, 181))
	e.editor.Set(e.portrait) // a redraw must not take the marker from the hand
	if moves != 1 || len(e.placed) != 0 {
		t.Errorf("%d moves and %d placings during the drag", moves, len(e.placed))
	}
	e.editor.DragEnd()
	e.expectPlaced(eyesAt(70, 80, 140, 90))
}

func TestEyesStayInThePhotoAndInOrder(t *testing.T) {
	e := newEditing(t)
	e.drag(fyne.NewPos(141, 161), fyne.NewPos(900, 161))
	e.editor.DragEnd()
	e.expectPlaced(eyesAt(130, 80, 199, 80))
}

func TestKeysNudgeAnEyeByOneStepOfTheScreen(t *testing.T) {
	e := newEditing(t)
	e.press(fyne.KeyLeft, fyne.KeyUp)
	e.expectPlaced(eyesAt(69.5, 79.5, 130, 80))
	test.Type(e.editor, " +")
	e.press(fyne.KeyRight, fyne.KeyDown, fyne.KeyEscape)
	const step = 0.5 / 1.4
	e.expectPlaced(eyesAt(69.5, 79.5, 130+step, 80+step))
	if len(e.passedOn) != 1 || e.passedOn[0] != fyne.KeyEscape {
		t.Errorf("the window got %v", e.passedOn)
	}
}

func TestDraggingElsewherePansThePhoto(t *testing.T) {
	e := newEditing(t)
	e.editor.Zoom(2)
	before := e.editor.picture.Position()
	e.drag(fyne.NewPos(200, 350), fyne.NewPos(240, 330))
	e.editor.DragEnd()
	moved := e.editor.picture.Position().Subtract(before)
	if moved != fyne.NewPos(40, -20) || len(e.placed) != 0 {
		t.Errorf("the photo moved by %v, and the eyes to %v", moved, e.placed)
	}
}

func TestAFixedPortraitHasNoMarkers(t *testing.T) {
	e := newEditing(t)
	before := len(visibleIn[*canvas.Circle](e.editor))
	e.portrait.Fixed = true
	e.editor.Set(e.portrait)
	e.drag(fyne.NewPos(141, 161), fyne.NewPos(151, 161))
	e.editor.DragEnd()
	e.press(fyne.KeyLeft)
	after := len(visibleIn[*canvas.Circle](e.editor))
	if before != 4 || after != 0 || len(e.placed) != 0 {
		t.Errorf("%d circles and then %d; the eyes moved to %v", before, after, e.placed)
	}
}

func TestRingsClearTheEyesAndKeepTheirHold(t *testing.T) {
	e := newEditing(t)
	const halfAnEye = 0.25 * 120 // of the distance between them, on screen
	if radius := e.editor.markers[0].Size().Width / 2; radius < halfAnEye {
		t.Errorf("a ring of radius %g lies on the eye", radius)
	}
	e.drag(fyne.NewPos(261, 195), fyne.NewPos(271, 195))
	e.editor.DragEnd()
	e.expectPlaced(eyesAt(70, 80, 135, 80))
}

func TestAClickChoosesAnotherFace(t *testing.T) {
	e := newEditing(t)
	e.portrait.Others = []face.Eyes{eyesAt(20, 160, 40, 160)}
	e.editor.Set(e.portrait)
	e.editor.Tapped(&fyne.PointEvent{Position: fyne.NewPos(200, 200)})
	if len(e.placed) > 0 {
		t.Fatalf("a click beside the face chose %v", e.placed)
	}
	e.editor.Tapped(&fyne.PointEvent{Position: fyne.NewPos(60, 350)})
	e.expectPlaced(e.portrait.Others[0])
}
