package dataset

import "gaborscope/engine/sys/manifest"

// OutputList is the file in which a folder lists what Gaborscope has written there. Open does not take that for data.
const OutputList = manifest.FileName

// ExportedLabels is the table that makes a folder of exported faces a dataset of its own.
const ExportedLabels = "labels.csv"

// Outputs returns the names in a folder's OutputList.
func Outputs(folder string) map[string]bool {
	names := map[string]bool{}
	for name := range manifest.Read(folder) {
		names[name] = true
	}
	return names
}
