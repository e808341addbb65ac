package resources

import "embed"

// Icon is the program's icon, as PNG.
//
//go:embed icon.png
var Icon []byte

// Icons holds the sidebar's icons, as icons/PAGE.svg.
//
//go:embed icons
var Icons embed.FS
