package detect

import "gaborscope/engine/study/features"

// The feature sets, under the names by which results refer to them.
type (
	// FeatureSet is one way of describing a face.
	FeatureSet = features.Set
	// Filtering holds the constants of the feature sets.
	Filtering = features.Filtering
)

// The names of feature sets.
const (
	Raw               = features.Raw
	Learned           = features.Learned
	Energy            = features.Energy
	Downsampled       = features.Downsampled
	DownsampledNormed = features.DownsampledNormed
	StandardBank      = features.StandardBank
)

// BankSizes are the banks of the paper's Figure 3.
func BankSizes() []string { return features.BankSizes() }

// PaperFeatures are all the feature sets that the paper's figures need.
func PaperFeatures() []string { return features.Paper() }
