package dataset

import "gaborscope/engine/sys/manifest"

// OutputList is the file in which a folder lists what Gaborscope has written there. Open does not take that for data.
const OutputList = manifest.FileName

// Outputs returns the names in a folder's OutputList.
func Outputs(folder string) map[string]bool {
	names := map[string]bool{}
	for name := range manifest.Read(folder) {
		names[name] = true
	}
	return names
}
