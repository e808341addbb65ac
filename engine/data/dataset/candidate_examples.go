package dataset

// Examples picks, for the first few people whom the column would make, a few faces spread over each one's photos.
func (c Candidate) Examples(people, photos int) [][]int {
	var all [][]int
	places := map[string]int{}
	for face, value := range c.Values {
		place, seen := places[value]
		switch {
		case seen:
			all[place] = append(all[place], face)
		case value != "" && len(all) < people:
			places[value] = len(all)
			all = append(all, []int{face})
		}
	}
	for i, faces := range all {
		spread := make([]int, min(photos, len(faces)))
		for n := range spread {
			spread[n] = faces[n*len(faces)/len(spread)]
		}
		all[i] = spread
	}
	return all
}
