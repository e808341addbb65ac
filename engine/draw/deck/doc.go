// Package deck writes PowerPoint files whose slides each hold a title, one picture and speaker's notes.
package deck
