package orient

import (
	"gaborscope/engine/study/angles"
)

// origin records where the selected set came from, with the set that each fold chose without its own people.
func (s *search) origin() *angles.Origin {
	settings, faces := s.parent.Settings, s.parent.faces
	o := &angles.Origin{
		Set:     s.shown.best(true)[settings.Size-1],
		Dataset: faces.Dataset,
		Label:   angles.Discreet(faces.Data, s.parent.Label),
		Search: angles.Search{
			Size: settings.Size, Protocol: settings.Protocol(), Frame: settings.Frame, Mapping: settings.Mapping,
			Grid: settings.Grid, HOG: settings.HOG, Tuning: settings.Tuning, C: settings.C, Seed: settings.Seed,
		},
	}
	if settings.IMED {
		o.Search.IMEDSigma = settings.IMEDSigma
	}
	for _, condition := range settings.Where {
		o.Where = append(o.Where, angles.Discreet(faces.Data, condition))
	}
	if settings.By != "" {
		o.Group = angles.Discreet(faces.Data, settings.By+"="+s.name)
	}
	for fold, c := range s.outers {
		if s.fixed && fold == 0 { // the test side had no part in the choice
			continue
		}
		inFold := func(other int) bool { return other == fold }
		o.People += s.census(inFold).People
		o.Folds = append(o.Folds, angles.NewFold(c.best(true)[settings.Size-1], faces, s.samplesIn(inFold)))
	}
	return o
}
