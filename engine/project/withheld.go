package project

import (
	"cmp"
	"os"
	"path/filepath"

	"gaborscope/engine/data/dataset"
)

// standInText goes under an excluded photo's name. It begins as a picture does, so the receiver's list of faces
// is the sender's, and the runs stay current.
const standInText = "P5\n# This photo is excluded, and was not sent.\n"

// standIns gives, by the path of a photo that stays behind, the file that goes in its place.
type standIns map[string]string

func (s standIns) has(path string) bool       { return s[path] != "" }
func (s standIns) sentFor(path string) string { return cmp.Or(s[path], path) }

// withhold keeps back the photos that the user has excluded, whose people may have withdrawn.
func (p Parcel) withhold(scratch string) (standIns, error) {
	if !p.WithData {
		return nil, nil
	}
	edited := p.Data.Edited(p.State.Edits)
	excluded := dataset.Dataset{Root: edited.Root}
	for _, f := range edited.Faces {
		if edited.ExcludedByHand(f) {
			excluded.Faces = append(excluded.Faces, f)
		}
	}
	standIn := filepath.Join(scratch, "withheld")
	withheld := standIns{}
	for _, photo := range excluded.PhotoFiles() {
		if !missing(photo) {
			withheld[photo] = standIn
		}
	}
	return withheld, os.WriteFile(standIn, []byte(standInText), 0o600)
}

// withoutIndividuals puts silhouettes in place of participants. Refreshing the figure brings them back.
func withoutIndividuals(s *Snapshot) *Snapshot {
	if !s.Individuals {
		return s
	}
	blank := *s
	blank.Figure = s.Figure.WithoutFaces()
	return &blank
}
