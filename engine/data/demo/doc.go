// Package demo draws a seeded set of synthetic faces with known action units, views and eye positions.
//
// A person is a few coloured height fields: face, hair, ears and shoulders. An
// expression slides and creases the face's skin and reshapes the lids and lips. A
// photo turns the head, lights it and projects it orthographically.
//
// Lengths are millimetres from the point between the pupils: x runs to the
// image's right, y down and z towards the camera.
package demo
