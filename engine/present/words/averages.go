package words

import (
	"fmt"

	"gaborscope/engine/study/average"
)

// Grouping says how the faces of some averages were divided, as a phrase.
func Grouping(r *average.Result) string {
	s := r.Settings
	counted := UnitIn(&r.Cohort)
	unit, units := string(counted), counted.Plural()
	if r.OfPeople {
		unit, units = "person", "people"
	}
	switch {
	case s.Extremes > 0:
		return fmt.Sprintf("by %s (the %s with the lowest values and as many with the highest)",
			s.By, Count(s.Extremes, unit))
	case s.Ranges > 0:
		return fmt.Sprintf("by %s (in ranges with about equal numbers of %s)", s.By, units)
	}
	return "by " + s.By
}

// Warping says how the photos of a sharp average were brought together.
func Warping(s average.Scheme) string {
	const warped = "Each face was warped, triangle by triangle, to its group's Procrustes mean shape, by %s, " +
		"and the colours were averaged pixel by pixel."
	switch s.Basis {
	case average.OwnPoints:
		return fmt.Sprintf(warped, fmt.Sprintf("the %d points of its .tem file", s.Points))
	case average.FoundPoints:
		return fmt.Sprintf(warped, fmt.Sprintf("%d points that MediaPipe's face mesh and selfie segmentation "+
			"placed on the face and round the head (or, for turned heads, by those on the face alone)", s.Points))
	case average.Eyes:
		return "The faces were aligned by the eyes alone, since no face mesh could be fitted to most, " +
			"and their colours were averaged pixel by pixel."
	}
	return "The faces' colours were averaged pixel by pixel, with no alignment."
}
