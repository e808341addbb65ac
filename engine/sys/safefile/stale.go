package safefile

import (
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

const temporaryPrefix = ".gaborscope-"

// temporaryName is the prefix and what rand.Text gives, so neither the folder's lock nor its list of outputs.
var temporaryName = regexp.MustCompile(`^` + regexp.QuoteMeta(temporaryPrefix) + `[A-Z2-7]{26}$`)

// staleAfter is far longer than any write pauses, even where a shared drive's clock is in another time zone.
const staleAfter = 48 * time.Hour

var clearedFolders sync.Map

// clearStaleOnce removes the temporary files that a killed program left. One that cannot be removed does no harm.
func clearStaleOnce(folder string) {
	_, isCleared := clearedFolders.LoadOrStore(folder, true)
	if isCleared {
		return
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !temporaryName.MatchString(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > staleAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
