package features

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// TextureAndShape is the join that the window offers.
const TextureAndShape = Texture + "+" + Shape

// joined are several sets side by side. Their Gram matrix is the sum of those that they have alone.
type joined []Set

func (f Filtering) parseJoined(names []string) (Set, error) {
	set := Set{Filtering: f, Bank: gabor.NewBank(gabor.Gabor, 8, 8)}
	var parts joined
	for _, name := range names {
		part, err := f.Parse(name)
		if err != nil {
			return set, err
		}
		if part.NeedsClasses() {
			return set, fmt.Errorf("%s is fitted to the label, so it cannot be joined to another set", part.Name)
		}
		if slices.ContainsFunc(parts, func(other Set) bool { return other.Name == part.Name }) {
			return set, fmt.Errorf("%s is joined to itself", part.Name)
		}
		if part.Restricted() {
			set.Bank.Only = part.Bank.Only
			set.kind.traits |= filtered
		}
		set.kind.traits |= part.kind.traits & needsMeshes
		set.kind.effort += part.Effort()
		parts = append(parts, part)
	}
	set.Name = strings.Join(lists.Map(parts, func(part Set) string { return part.Name }), "+")
	set.kind.title = strings.Join(lists.Map(parts, Set.plainTitle), " + ")
	if set.Name == TextureAndShape {
		set.kind.title = "Texture and shape"
	}
	set.kind.reading = parts
	return set, nil
}

// Parts are the sets that were joined to make this one, or else the set itself.
func (s Set) Parts() []Set {
	parts, isJoined := s.kind.reading.(joined)
	if !isJoined {
		return []Set{s}
	}
	return lists.Map(parts, func(part Set) Set {
		if part.Restricted() {
			part.Bank.Only = s.Bank.Only // which a fold may have selected again
		}
		return part
	})
}

// Alone returns a joined set with all its weight on one part, so that the same description serves to test that part.
func (s Set) Alone(part Set) Set {
	s.alone = part.Name
	return s
}

func (joined) length(s Set, w, h int) (sum int) {
	for _, part := range s.Parts() {
		sum += part.Length(w, h)
	}
	return sum
}

func (joined) open(ctx context.Context, s Set, faces *study.Faces, progress parallel.Progress) (sources, error) {
	parts := s.Parts()
	opened := make([]sources, len(parts))
	for i, part := range parts {
		var err error
		opened[i], err = part.kind.reading.open(ctx, part, faces, progress)
		if err != nil {
			return nil, err
		}
		progress = parallel.Silent // the parts are read in step
	}
	lengths := lists.Map(parts, func(part Set) int { return part.Length(faces.W, faces.H) })
	return func() matrix.RowSource {
		readers := lists.Map(opened, func(newSource sources) matrix.RowSource { return newSource() })
		return func(dst []float32, sample int) {
			for i, read := range readers {
				read(dst[:lengths[i]], sample)
				dst = dst[lengths[i]:]
			}
		}
	}, nil
}
