package cascades

import _ "embed" // for the directives below

// Face tells a square window that holds a face from one that does not.
//
//go:embed facefinder
var Face string

// Pupil moves a point near an eye on to its pupil.
//
//go:embed puploc
var Pupil string

// Licence is the notice that must ship with the cascades.
//
//go:embed LICENSE
var Licence string
