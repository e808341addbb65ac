package study

// Method is the edition of the rules for folds, scores and intervals by which a result was made.
type Method int

const (
	// EarlierMethod is that of version 1.0.0, whose small studies come out too poor and too sure.
	EarlierMethod Method = iota
	// CurrentMethod balances folds by class, centres each on its own faces, and counts intervals in people.
	CurrentMethod
)
