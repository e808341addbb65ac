// Package docs holds the manual, so that the window can show it.
package docs

import "embed"

// Manual has the pages, as Markdown, and their pictures.
//
//go:embed *.md pictures
var Manual embed.FS
