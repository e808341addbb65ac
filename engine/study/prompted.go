package study

import (
	"fmt"
	"slices"

	"gaborscope/engine/data/dataset"
)

// PromptedNotes warns of each of these columns that was corrected where an earlier run doubted it.
func PromptedNotes(d *dataset.Dataset, columns ...string) (notes []string) {
	for _, column := range slices.Compact(slices.Sorted(slices.Values(columns))) {
		changed := d.Prompted(column)
		if changed > 0 {
			notes = append(notes, fmt.Sprintf("Values of %s were changed where an earlier run doubted them (%d). "+
				"Only doubted faces were looked at again, so this flatters the result.", column, changed))
		}
	}
	return notes
}
