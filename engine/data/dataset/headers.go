package dataset

import (
	"gaborscope/engine/data/table"
)

// dropGroupNames undoes a header in two rows where the lower name already says what a column is:
// "Demographics subject" would be a label, and "Lower face AU12" no action unit.
func dropGroupNames(t *table.Table) {
	uses := map[string]int{}
	for _, own := range t.OwnNames {
		uses[nameKey(own)]++
	}
	for c, own := range t.OwnNames {
		hasRole := roleOfHeader(own) != RoleLabel
		if uses[nameKey(own)] == 1 && (hasRole || actionUnit.MatchString(own)) {
			t.Header[c] = own
		}
	}
}
