package lists

// Map returns what convert makes of each item.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Pick returns the items at some places, in the order of the places.
func Pick[T any](items []T, places []int) []T {
	return Map(places, func(place int) T { return items[place] })
}
