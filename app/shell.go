package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"gaborscope/app/workspace"
	"gaborscope/resources"
)

// page is one step of the work.
type page interface {
	object() fyne.CanvasObject
	refresh(workspace.Change)
	pressMain()
	saveFigure()
}

// shell is all that a page may ask of the window, and its only way to another page.
type shell interface {
	say(text string)
	save(saving)
	goTo(page string)
	// showFaces lists these faces on the Faces page, and selects one unless face is noFace.
	showFaces(view workspace.View, face int)
	showFacesTab(tab int)
}

const noFace = -1

// env is what every page works with. It outlives neither its window nor its project.
type env struct {
	shell
	*dialogStack
	ws *workspace.Workspace
}

// pageKind says how a page is listed and made.
type pageKind struct {
	purpose string
	icon    fyne.Resource
	make    func(env) page
}

// pageKinds are by name. Each page's file adds its own.
var pageKinds = map[string]pageKind{}

func icon(name string) fyne.Resource {
	file := "icons/" + name + ".svg"
	svg, _ := resources.Icons.ReadFile(file) // embedded
	return theme.NewThemedResource(fyne.NewStaticResource(file, svg))
}
