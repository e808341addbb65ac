// Package app is the window: a sidebar of pages over one open project, and a job bar.
// Pages show a workspace.Workspace and call its methods; they keep no data of their own.
package app
