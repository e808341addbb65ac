package catalogue

import (
	"cmp"
	"context"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
)

// Key names one of the section's figures as it is now, for its edits.
func (s Section) Key(item charts.Item) project.FigureKey {
	return project.FigureKey{ID: item.ID, Topic: s.Topic}
}

// KeyOf is the Key of the figure with this ID, in whichever section has it.
func (c Contents) KeyOf(id string) project.FigureKey {
	for _, section := range c.Sections() {
		if i := indexOf(section.Items, id); i >= 0 {
			return section.Key(section.Items[i])
		}
	}
	return project.FigureKey{ID: id, Topic: project.GeneralTopic}
}

// Edited returns an item as made by a page, with the user's edits.
func (c Contents) Edited(item charts.Item) charts.Item { return c.edited(c.KeyOf(item.ID), item) }

func (c Contents) edited(key project.FigureKey, item charts.Item) charts.Item {
	edits := c.State.Figures.EditsOf(key)
	plain := item.Make
	item.Make = func(ctx context.Context) (charts.View, error) {
		view, err := plain(ctx)
		view.Figure = view.Figure.Edited(edits)
		if len(edits.Series) > 0 {
			view.Point = nil // the series are no longer where it would look for them
		}
		return view, err
	}
	return item
}

func indexOf(items []charts.Item, id string) int {
	return slices.IndexFunc(items, func(item charts.Item) bool { return item.ID == id })
}

// combined leaves out a combination while any of its parts cannot be made.
func (c Contents) combined(items []charts.Item) (combined []charts.Item) {
	for _, combination := range c.State.Figures.Combined {
		var parts []charts.Item
		for _, id := range combination.Parts {
			if i := indexOf(items, id); i >= 0 {
				parts = append(parts, items[i])
			}
		}
		if len(parts) == len(combination.Parts) {
			key := project.FigureKey{ID: combination.ID, Topic: project.GeneralTopic}
			combined = append(combined, c.edited(key, combine(combination, parts)))
		}
	}
	return combined
}

func combine(combination project.Combination, parts []charts.Item) charts.Item {
	return charts.Item{
		ID:    combination.ID,
		Name:  cmp.Or(combination.Title, combination.ID),
		About: "Several figures as lettered panels.",
		Make: func(ctx context.Context) (charts.View, error) {
			var figures []figure.Figure
			for _, part := range parts {
				f, err := Figure(ctx, part)
				if err != nil {
					return charts.View{}, err
				}
				figures = append(figures, f)
			}
			return charts.View{Figure: figure.Combine(combination.ID, combination.Title, figures)}, nil
		},
	}
}

// Figure makes an item's figure.
func Figure(ctx context.Context, item charts.Item) (figure.Figure, error) {
	view, err := item.Make(ctx)
	return view.Figure, err
}
