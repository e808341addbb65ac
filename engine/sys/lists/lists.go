package lists

import "slices"

// UpTo returns 0, 1 ... n−1.
func UpTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// AppendNew adds the texts that are neither empty nor in the list already.
func AppendNew(list []string, texts ...string) []string {
	for _, text := range texts {
		if text != "" && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}

// Keep returns the items that pass a test, in a new list.
func Keep[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}

// Count returns how many items pass a test.
func Count[T any](items []T, passes func(T) bool) int { return len(Where(items, passes)) }

// First returns no more than the first n items.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// Where returns the places of the items that pass a test.
func Where[T any](items []T, passes func(T) bool) (places []int) {
	for place, item := range items {
		if passes(item) {
			places = append(places, place)
		}
	}
	return places
}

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

// Distinct returns the first of the items with each key.
func Distinct[T any, K comparable](items []T, keyOf func(T) K) (firsts []T) {
	seen := map[K]bool{}
	for _, item := range items {
		if key := keyOf(item); !seen[key] {
			seen[key], firsts = true, append(firsts, item)
		}
	}
	return firsts
}

// Evenly returns no more than n items, taken at even steps.
func Evenly[T any](items []T, n int) []T {
	n = min(n, len(items))
	return Map(UpTo(n), func(i int) T { return items[i*len(items)/n] })
}

// Members returns the places that are in each of so many groups, given the group of each place. A negative is none.
func Members[G int | int32](groupOf []G, groups int) [][]int {
	members := make([][]int, groups)
	for place, group := range groupOf {
		if group >= 0 {
			members[group] = append(members[group], place)
		}
	}
	return members
}

// Median returns the middle of some numbers, or the lower of the two in the middle.
func Median(numbers []float64) float64 {
	return slices.Sorted(slices.Values(numbers))[(len(numbers)-1)/2]
}
