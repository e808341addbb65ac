// Package widgets holds Fyne widgets that know nothing of the app: a chart, a grid of faces,
// an eye editor, tabs and a job bar. Whatever is slow in them runs off the UI thread.
package widgets
