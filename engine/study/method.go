package study

// Method is the edition of the rules for folds, scores, intervals and tests by which a result was made.
type Method int

const (
	// EarlierMethod is that of version 1.0.0, whose small studies come out too poor and too sure.
	EarlierMethod Method = iota
	// SecondMethod, of version 2.0.0, balances folds by class, centres each on its own faces, and counts intervals
	// in people. It looks for no confounds, its controls are straight lines and its tuning maps leak between bands.
	SecondMethod
	// ThirdMethod mends those, and compares feature sets by how well they separate the classes.
	// It takes the mean of a join's Gram matrices, which weakens each part.
	ThirdMethod
	// CurrentMethod adds them.
	CurrentMethod
)
