package widgets

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"gaborscope/engine/sys/lists"
)

// shownGrid has four columns and two rows on screen. Each face's id is its place.
func shownGrid(t *testing.T, faces int) (*screen, *FaceGrid) {
	s := newScreen(t)
	g := NewFaceGrid(func(id int) Caption { return Caption{Title: fmt.Sprint("face ", id)} })
	s.show(g, 4*UsualCellWidth+scrollBarRoom, 2*g.cell.Height)
	g.SetFaces(lists.UpTo(faces))
	t.Cleanup(func() { awaitPictures(s, g) })
	return s, g
}

func awaitPictures(s *screen, g *FaceGrid) {
	s.runUntil(func() bool { return len(g.pictures.loading) == 0 })
}

func clickFace(g *FaceGrid, place int, modifier fyne.KeyModifier) {
	event := &desktop.MouseEvent{Modifier: modifier}
	cell := cellSize(UsualCellWidth)
	event.Position = fyne.NewPos(float32(place%4)*cell.Width+50, float32(place/4)*cell.Height+50)
	g.sheet.MouseDown(event)
}

func expectSelected(t *testing.T, g *FaceGrid, wantCurrent int, want ...int) {
	t.Helper()
	ids, current := g.Selected()
	if current != wantCurrent || !slices.Equal(ids, want) {
		t.Errorf("%v are selected, at %d; want %v, at %d", ids, current, want, wantCurrent)
	}
}

func TestClicksSelectAsInAFileManager(t *testing.T) {
	_, g := shownGrid(t, 7)
	changes := 0
	g.OnSelected = func() { changes++ }
	expectSelected(t, g, -1)
	clickFace(g, 5, 0)
	expectSelected(t, g, 5, 5)
	clickFace(g, 2, fyne.KeyModifierShift)
	expectSelected(t, g, 2, 2, 3, 4, 5)
	clickFace(g, 3, fyne.KeyModifierShortcutDefault)
	expectSelected(t, g, 3, 2, 4, 5)
	clickFace(g, 7, 0) // past the last face
	expectSelected(t, g, 3, 2, 4, 5)
	g.Deselect()
	expectSelected(t, g, -1)
	if changes != 3 {
		t.Errorf("%d changes were announced", changes)
	}
}

func TestKeysMoveThroughTheGrid(t *testing.T) {
	s, g := shownGrid(t, 30)
	clickFace(g, 0, 0)
	for _, step := range []struct {
		key  fyne.KeyName
		want int
	}{
		{fyne.KeyLeft, 0}, {fyne.KeyRight, 1}, {fyne.KeyDown, 5}, {fyne.KeyPageDown, 13}, {fyne.KeyUp, 9},
		{fyne.KeyEnd, 29}, {fyne.KeyDown, 29}, {fyne.KeyLeft, 28}, {fyne.KeyPageUp, 20}, {fyne.KeyHome, 0},
	} {
		s.press(step.key)
		expectSelected(t, g, step.want, step.want)
	}
	shift := &fyne.KeyEvent{Name: desktop.KeyShiftLeft}
	g.sheet.KeyDown(shift)
	s.press(fyne.KeyRight, fyne.KeyRight)
	expectSelected(t, g, 2, 0, 1, 2)
	g.sheet.KeyUp(shift)
	s.press(fyne.KeyRight, fyne.KeyEscape)
	expectSelected(t, g, 3, 3)
	if !slices.Equal(s.passedOn, []fyne.KeyName{fyne.KeyEscape}) {
		t.Errorf("the window got %v", s.passedOn)
	}
	g.sheet.TypedShortcut(&fyne.ShortcutSelectAll{})
	expectSelected(t, g, 3, lists.UpTo(30)...)
}

func TestTheSelectionFollowsItsFaces(t *testing.T) {
	_, g := shownGrid(t, 6)
	clickFace(g, 1, 0)
	clickFace(g, 2, fyne.KeyModifierShift)
	g.SetFaces([]int{5, 4, 3, 2, 1, 0})
	expectSelected(t, g, 2, 2, 1)
	g.SetFaces([]int{5, 4, 3, 1, 0})
	expectSelected(t, g, 1, 1)
	g.SetFaces([]int{5, 4, 3, 0}) // the next face takes over
	expectSelected(t, g, 0, 0)
	g.SetFaces(nil)
	expectSelected(t, g, -1)
}

func TestOnlyFacesNearTheScreenGetCellsAndPictures(t *testing.T) {
	s, g := shownGrid(t, 10_000)
	g.Reveal(9000)
	awaitPictures(s, g)
	g.SetPictures(func(id int) image.Image { return image.NewGray(image.Rect(0, 0, id, 1)) })
	awaitPictures(s, g)
	if len(g.cells) != 16 || g.pictures.kept.Len() != 16 {
		t.Errorf("%d cells and %d pictures", len(g.cells), g.pictures.kept.Len())
	}
	for _, cell := range g.cells {
		if cell.picture.Image.Bounds().Dx() != cell.id {
			t.Errorf("face %d shows the picture of another", cell.id)
		}
	}
	isRevealed := func(text *canvas.Text) bool { return text.Text == "face 9000" }
	if !slices.ContainsFunc(visibleIn[*canvas.Text](g), isRevealed) {
		t.Error("the revealed face is not shown")
	}
}
