// Package supersede does work off the UI thread when only the newest request matters.
package supersede
