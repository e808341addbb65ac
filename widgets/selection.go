package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
)

// selection is a choice among the places of a list, made as in a file manager.
type selection struct {
	chosen          []bool
	current, anchor int
}

func (s *selection) has(place int) bool { return s.chosen[place] }

func (s *selection) click(place int, modifier fyne.KeyModifier) {
	switch {
	case modifier&fyne.KeyModifierShift != 0 && s.current >= 0:
		s.span(s.anchor, place)
	case modifier&fyne.KeyModifierShortcutDefault != 0:
		s.chosen[place] = !s.chosen[place]
		s.anchor = place
	default:
		s.span(place, place)
		s.anchor = place
	}
	s.current = place
}

func (s *selection) span(from, to int) {
	for place := range s.chosen {
		s.chosen[place] = place >= min(from, to) && place <= max(from, to)
	}
}

// carry moves the selection from one list of ids to another. If the current face has gone, its successor takes over.
func (s *selection) carry(before, after []int) {
	chosen := map[int]bool{}
	for place, id := range before {
		if s.chosen[place] {
			chosen[id] = true
		}
	}
	s.chosen = make([]bool, len(after))
	for place, id := range after {
		s.chosen[place] = chosen[id]
	}
	if s.current < 0 {
		return
	}
	s.current = slices.Index(after, before[s.current])
	if s.current < 0 {
		s.current = slices.Index(s.chosen, true)
	}
	if s.current < 0 && len(after) > 0 {
		s.current = min(s.anchor, len(after)-1)
		s.chosen[s.current] = true
	}
	s.anchor = max(s.current, 0)
}
