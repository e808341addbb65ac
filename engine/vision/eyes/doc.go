// Package eyes finds the pupils of the face in a photo, with the same answer on every run.
//
// A cascade of decision trees proposes faces, a second one walks from each proposal on to the
// pupils, and the first then rates the face that each pair of pupils implies. The trees are pigo's
// (see package cascades). They are evaluated here, not by pigo, whose pupil step is random and
// whose face step cannot read a turned face.
package eyes
