package app

import (
	"context"
	"image"
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/present/portrait"
	"gaborscope/engine/sys/supersede"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/picture"
	"gaborscope/widgets"
)

const inspectedSide = 1400

// inspector shows one face closely, above the labels of all that are selected.
type inspector struct {
	env
	content  fyne.CanvasObject
	name     *widget.Label
	remark   hint
	editor   *widgets.EyeEditor
	reset    *widget.Button
	accept   *widget.Button
	pictures [3]*canvas.Image // aligned, neutral, delta
	captions [3]fyne.CanvasObject
	labels   *labelEditor

	face      int // -1 for none
	selected  []int
	photo     loadedPhoto
	landmarks bool
	loading   supersede.Slot
	cropping  supersede.Slot
}

type loadedPhoto struct {
	face  int
	whole image.Image // nil if it cannot be read
	shown image.Image
}

func newInspector(e env) *inspector {
	i := &inspector{
		env:      e,
		name:     subheading(""),
		remark:   newHint(""),
		editor:   widgets.NewEyeEditor(),
		labels:   newLabelEditor(e),
		loading:  e.slot("Showing the photo"),
		cropping: e.slot("Cutting out the face"),
	}
	i.forget()
	i.remark.Scroll = container.ScrollVerticalOnly
	i.editor.OnMoving = i.crop
	i.editor.OnPlaced = i.placeEyes
	i.reset = quietButton("Reset eyes", nil, func() { i.placeEyes(face.Eyes{}) })
	tools := container.NewHBox(
		quietButton("", theme.ZoomInIcon(), func() { i.editor.Zoom(1.5) }),
		quietButton("", theme.ZoomOutIcon(), func() { i.editor.Zoom(1 / 1.5) }),
		widgets.NewCheck("Landmarks", func(on bool) {
			i.landmarks = on
			i.showPhoto()
		}), i.reset, quietButton("", theme.DocumentSaveIcon(), i.save))
	strip := container.NewGridWithRows(3)
	for n, name := range []string{"aligned", "neutral", "delta"} {
		i.pictures[n] = widgets.NewPicture()
		caption := newHint(name)
		caption.Wrapping = fyne.TextWrapOff
		caption.segment.Style.Alignment = fyne.TextAlignCenter
		i.captions[n] = caption.RichText
		foot := widgets.Sized(0, 14, container.NewCenter(caption.RichText))
		strip.Add(container.NewBorder(nil, foot, nil, nil, i.pictures[n]))
	}
	i.accept = widget.NewButtonWithIcon("", theme.ConfirmIcon(), i.acceptEyes)
	i.accept.Hide()
	photo := container.NewBorder(nil, nil, nil, widgets.Sized(66, 0, strip), i.editor)
	top := tight(i.name, widgets.Sized(0, 228, photo), tools, widgets.Sized(0, 47, i.remark.RichText), i.accept)
	i.content = widgets.NewCard(container.NewBorder(top, nil, nil, nil, i.labels.content))
	return i
}

// forget drops what was loaded, for when the faces are numbered anew.
func (i *inspector) forget() {
	i.loading.Stop()
	i.cropping.Stop()
	i.selected = nil
	i.face = noFace
	i.photo = loadedPhoto{face: noFace}
	i.labels.faces = nil
}

func (i *inspector) show(selected []int, current int) {
	i.face = current
	i.selected = selected
	i.labels.show(selected)
	i.offerAcceptance()
	if current < 0 {
		i.forget()
		i.name.SetText("No face is selected")
		i.remark.set("", theme.ColorNamePlaceHolder)
		i.editor.Set(widgets.Portrait{})
		i.showCrops(portrait.Crops{})
		return
	}
	d := i.ws.Data
	i.name.SetText(widgets.Shorten(d.Faces[current].File, 40))
	setEnabled(i.reset, d.Faces[current].EyesFrom == "edited")
	i.remark.set(i.remarkOn(current))
	if i.photo.face == current {
		i.loading.Stop() // another face may be on its way
		i.showPhoto()
		return
	}
	i.loading.Follow(func(context.Context) (func(), error) {
		photo := loadedPhoto{face: current}
		photo.whole, _ = crops.Photo(d, current) // the remark says why there is none
		if photo.whole != nil {
			small := picture.Shrink(photo.whole, inspectedSide)
			photo.shown = picture.RGBA(small, small.Bounds())
		}
		return func() {
			i.photo = photo
			i.showPhoto()
		}, nil
	})
}

func (i *inspector) remarkOn(face int) (string, fyne.ThemeColorName) {
	switch set := i.ws.Crops; {
	case set == nil:
		return "The faces are not aligned yet.", theme.ColorNamePlaceHolder
	case set.AsIs && i.ws.Problems[face] == "":
		return "These photos are used as they are, so the eyes do not matter.", theme.ColorNamePlaceHolder
	case !set.AsIs && !set.Faces[face].Eyes.Known() && set.Faces[face].Hash != (crops.Hash{}):
		problem := widgets.Shorten(i.ws.Problems[face], 110)
		return problem + ". Drag the rings onto the pupils to use this face.", theme.ColorNameWarning
	case set.Faces[face].Doubtful:
		return "Doubtful eyes: left out until you accept them or drag a ring.", theme.ColorNameWarning
	case i.ws.Problems[face] != "":
		return widgets.Shorten(i.ws.Problems[face], 160), theme.ColorNameWarning
	default:
		return eyeSource(set.Faces[face].EyesFrom) + " Drag a ring to correct one.", theme.ColorNamePlaceHolder
	}
}

func eyeSource(from string) string {
	switch from {
	case crops.Found:
		return "The eyes were found automatically."
	case "edited":
		return "You placed or accepted these eyes."
	case "table":
		return "The eyes are from your spreadsheet."
	}
	return "The eyes are from a " + from + " file."
}

// eyes are those just placed by hand, else those that the face was aligned by.
func (i *inspector) eyes(row int) face.Eyes {
	f := i.ws.Data.Faces[row]
	if edited := i.ws.State.Edits.Eyes[f.File]; edited.Known() {
		return edited
	}
	if i.ws.Crops != nil {
		return i.ws.Crops.Faces[row].Eyes
	}
	return f.Eyes
}

func (i *inspector) showPhoto() {
	if i.photo.face < 0 {
		return
	}
	p := widgets.Portrait{
		Picture: i.photo.shown,
		Eyes:    i.eyes(i.photo.face),
		Fixed:   i.ws.Crops != nil && i.ws.Crops.AsIs,
	}
	if i.photo.whole != nil {
		p.Size = i.photo.whole.Bounds().Size()
	}
	if i.landmarks {
		p.Landmarks = i.ws.Data.Faces[i.photo.face].Landmarks
	}
	i.editor.Set(p)
	d, set, face := i.ws.Data, i.ws.Crops, i.photo.face
	i.cropping.Follow(func(context.Context) (func(), error) {
		cut := portrait.Of(d, set, face)
		return func() { i.showCrops(cut) }, nil
	})
}

func (i *inspector) showCrops(cut portrait.Crops) {
	for n, img := range []image.Image{cut.Aligned, cut.Neutral, cut.Delta} {
		widgets.SetPicture(i.pictures[n], img)
		setVisible(i.captions[n], img != nil)
	}
}

// crop follows a marker while it is dragged.
func (i *inspector) crop(eyes face.Eyes) {
	photo, frame := i.photo.whole, studies.CropSettings(i.ws.State).Frame
	if i.photo.face < 0 || frame.Check() != nil {
		return
	}
	eyes.Span = i.eyes(i.photo.face).Span
	i.cropping.Follow(func(context.Context) (func(), error) {
		aligned := align.Colour(photo, eyes, frame)
		return func() { widgets.SetPicture(i.pictures[0], aligned) }, nil
	})
}

func (i *inspector) placeEyes(eyes face.Eyes) {
	if i.photo.face >= 0 {
		file := i.ws.Data.Faces[i.photo.face].File
		i.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.WithEyes(file, eyes) })
	}
}

// doubtfulEyes are those of the selected faces that wait to be accepted, by file.
func (i *inspector) doubtfulEyes() map[string]face.Eyes {
	if i.ws.Crops == nil {
		return nil
	}
	doubtful := i.ws.Crops.Acceptance(i.selected)
	// The crops lag behind an edit, which must not be overwritten.
	maps.DeleteFunc(doubtful, func(file string, _ face.Eyes) bool { return i.ws.State.Edits.Eyes[file].Known() })
	return doubtful
}

func (i *inspector) offerAcceptance() {
	n := len(i.doubtfulEyes())
	text := "Accept these eyes"
	if len(i.selected) > 1 {
		text = counted("Accept the doubtful eyes", n)
	}
	i.accept.SetText(text)
	if i.accept.Visible() != (n > 0) {
		setVisible(i.accept, n > 0)
		i.content.Refresh()
	}
}

func (i *inspector) acceptEyes() {
	if doubtful := i.doubtfulEyes(); len(doubtful) > 0 {
		i.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.WithEyesOf(doubtful) })
	}
}

func (i *inspector) save() {
	if i.face < 0 {
		i.say("Select a face first.")
		return
	}
	i.saveItem(portrait.Item(i.ws.Data, i.ws.Crops, i.face))
}
