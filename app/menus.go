package app

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"gaborscope/widgets"
)

func control(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// command is a menu item that waits while a dialog is open.
func (w *Window) command(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if len(w.dialogs) == 0 {
			action()
		}
	}}
}

// projectCommand is a command that needs an open project.
func (w *Window) projectCommand(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return w.command(label, shortcut, func() {
		if w.ws == nil {
			w.say("Open a folder of photos, or the demo, first.")
		} else {
			action()
		}
	})
}

// inProject makes an action of what a page could do, for whichever project is then open.
func (w *Window) inProject(action func(env)) func() {
	return func() { action(w.pages.env) }
}

// historyCommand is Undo or Redo. While text is being typed or faces reviewed, it is theirs.
func (w *Window) historyCommand(label string, shortcut fyne.Shortcut, restore func() bool) *fyne.MenuItem {
	item := w.projectCommand(label, shortcut, func() {
		if restore() {
			w.say(label + ": one correction to the faces.")
		} else {
			w.say(label + " is for corrections to labels, eyes and exclusions, and there is none left.")
		}
	})
	inProject := item.Action
	item.Action = func() {
		switch focused := w.Canvas().Focused().(type) {
		case textInput:
			focused.TypedShortcut(shortcut)
		case *widgets.Review:
			focused.TypedShortcut(shortcut)
		default:
			inProject()
		}
	}
	return item
}

type textInput interface {
	fyne.Shortcutable
	SelectedText() string
}

func (w *Window) menus(look string) *fyne.MainMenu {
	line := fyne.NewMenuItemSeparator
	file := fyne.NewMenu("File",
		w.command("Open a folder…", control(fyne.KeyO), func() { w.browse(true, w.open) }),
		w.command("Open a project file…", nil, w.browseProjects),
		w.command("Open by typing a path…", control(fyne.KeyL), w.askPath),
		w.command("Open the demo", control(fyne.KeyD), w.openDemo),
		w.command("Download real faces…", nil, w.offerSample),
		w.projectCommand("Read the folder again", control(fyne.KeyR), func() { w.ws.Reread() }),
		line(),
		w.projectCommand("Save this figure…", control(fyne.KeyS), func() { w.pages.current().saveFigure() }),
		w.projectCommand("Export figures…", control(fyne.KeyE), w.inProject(env.exportAll)),
		w.projectCommand("Export the table of faces…", nil, w.inProject(env.exportTable)),
		w.projectCommand("Export the aligned faces…", nil, w.inProject(env.exportCrops)),
		w.projectCommand("Save the project as one file…", nil, w.inProject(env.sendProject)),
		line(),
		w.projectCommand("Close the project", control(fyne.KeyW), func() {
			w.leave("Close", func() { w.app.Preferences().RemoveValue(projectKey) })
		}),
		&fyne.MenuItem{Label: "Quit", IsQuit: true, Shortcut: control(fyne.KeyQ), Action: w.quit},
	)
	edit := fyne.NewMenu("Edit",
		w.historyCommand("Undo", &fyne.ShortcutUndo{}, func() bool { return w.ws.Undo() }),
		w.historyCommand("Redo", &fyne.ShortcutRedo{}, func() bool { return w.ws.Redo() }),
		line(),
		w.projectCommand("Add a label…", nil, w.inProject(env.addColumn)),
		w.projectCommand("Code the faces", control(fyne.KeyK), func() { w.pages.showFacesTab(codeTab) }),
		w.projectCommand("Rename or revert", nil, func() { w.pages.showFacesTab(correctionsTab) }),
	)
	view := fyne.NewMenu("View")
	for i, name := range pageNames() {
		shortcut := control(fyne.KeyName(fmt.Sprint(i + 1)))
		view.Items = append(view.Items, w.projectCommand(name, shortcut, func() { w.pages.goTo(name) }))
	}
	view.Items = append(view.Items, line())
	for _, choice := range []string{lookSystem, lookLight, lookDark} {
		item := &fyne.MenuItem{Label: choice, Checked: choice == look, Action: func() { w.setLook(choice) }}
		view.Items = append(view.Items, item)
	}
	run := fyne.NewMenu("Run",
		w.projectCommand("Run this page", control(fyne.KeyReturn), func() { w.pages.current().pressMain() }),
		w.command("Cancel", control(fyne.KeyPeriod), w.cancel),
		line(),
		w.projectCommand("Apply a detector to new photos…", nil, w.inProject(env.applyDetector)),
	)
	help := fyne.NewMenu("Help",
		w.command("Manual", control(fyne.KeyF1), w.showManual),
		w.command("Words explained", nil, w.showGlossary),
		w.command("About Gaborscope", nil, w.showAbout),
	)
	return fyne.NewMainMenu(file, edit, view, run, help)
}
