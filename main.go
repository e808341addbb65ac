// Gaborscope studies faces with Gabor filters: in a window, or by commands for batch use.
package main

import (
	_ "embed"
	"os"

	"gaborscope/app/start"
)

//go:embed FyneApp.toml
var manifest string

func main() { os.Exit(start.Main(manifest, os.Args[1:])) }
