package average

import "cmp"

// Check refuses settings that cannot run on any data.
func (s Settings) Check() error { return cmp.Or(s.HOG.Check(), s.Selection.Check()) }
