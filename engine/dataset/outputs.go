package dataset

import (
	"os"
	"path/filepath"
	"strings"
)

// OutputList is the file in which a folder lists, a line each, what Gaborscope has written there.
// Those files may be written again, and Open does not take them for data.
const OutputList = ".gaborscope-output"

// ExportedLabels is the table that makes a folder of exported faces a dataset of its own.
const ExportedLabels = "labels.csv"

// Outputs returns the names in a folder's OutputList.
func Outputs(folder string) map[string]bool {
	list, _ := os.ReadFile(filepath.Join(folder, OutputList)) // with none, nothing there is output
	names := map[string]bool{}
	for name := range strings.Lines(string(list)) {
		names[strings.TrimRight(name, "\r\n")] = true
	}
	return names
}
