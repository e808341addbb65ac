// Package project keeps a user's corrections, settings and results apart from their photos.
//
// A project is a folder: project.json, a twin of it that stands in if it is damaged, a file
// for each run, and a lock. Every file is replaced atomically, and no file depends on another
// being up to date, so the program may be killed at any moment.
package project
