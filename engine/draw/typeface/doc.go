// Package typeface sets text in the fonts that the program carries, Liberation Sans and DejaVu Sans, and in
// the system's fonts for what they lack. Latin, Greek and Cyrillic are measured a letter at a time, without
// kerning or hinting, so a line is equally wide on screen and in every file. Other scripts are shaped.
package typeface
