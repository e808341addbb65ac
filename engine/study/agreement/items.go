package agreement

import (
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/numeric/agree"
)

// item is a photo or a person, with the answers of two raters or more.
type item struct {
	faces   []int
	person  int
	byRater [][]dataset.Answer
}

// judgedItems lists those that show one of the faces, each as a person of its own.
func judgedItems(r *dataset.Ratings, faces []int) []item {
	facesOf := map[int32][]int{}
	for _, face := range faces {
		facesOf[r.ItemOf[face]] = append(facesOf[r.ItemOf[face]], face)
	}
	var items []item
	for _, answers := range r.ByItem() {
		shown := facesOf[answers[0].Item]
		byRater := dataset.ByRater(answers)
		if len(r.Raters) == 0 { // nothing tells the raters apart, so each answer counts as another's
			byRater = nil
			for i, answer := range answers {
				answer.Rater = answer.Item*int32(len(answers)) + int32(i)
				byRater = append(byRater, []dataset.Answer{answer})
			}
		}
		if len(shown) > 0 && len(byRater) > 1 {
			items = append(items, item{faces: shown, person: len(items), byRater: byRater})
		}
	}
	return items
}

// categories takes the first answer of a rater who gave several.
func (i item) categories() agree.Item {
	rated := agree.Item{Person: i.person}
	for _, own := range i.byRater {
		rated.Ratings = append(rated.Ratings, agree.Rating{Rater: int(own[0].Rater), Value: float64(own[0].Level)})
	}
	return rated
}

// numbers takes the mean of a rater who gave several.
func numbers(r *dataset.Ratings, items []item) []agree.Item {
	rated := make([]agree.Item, len(items))
	for i, item := range items {
		rated[i].Person = item.person
		for _, own := range item.byRater {
			rating := agree.Rating{Rater: int(own[0].Rater)}
			for _, answer := range own {
				rating.Value += r.Numbers[answer.Level] / float64(len(own))
			}
			rated[i].Ratings = append(rated[i].Ratings, rating)
		}
	}
	return rated
}
