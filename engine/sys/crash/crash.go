package crash

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"gaborscope/engine/sys/home"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
)

// Logged returns err as it is unless it holds a panic, which it writes to a log that the new error names.
func Logged(err error, version string) error {
	failure, ok := errors.AsType[*parallel.Panic](err)
	if !ok {
		return err
	}
	folder, problem := home.Folder()
	path := filepath.Join(folder, "logs", time.Now().Format("2006-01-02-150405")+".txt")
	if problem == nil {
		problem = safefile.WriteBytes(path, fmt.Appendf(nil, "Gaborscope %s, %s, %s/%s\n%s\n\n%s",
			version, runtime.Version(), runtime.GOOS, runtime.GOARCH, failure.Cause, failure.Stack))
	}
	if problem != nil {
		return fmt.Errorf("%w (and no log could be kept: %w)", err, problem)
	}
	return fmt.Errorf("%w; nothing was lost, and the details to send with a report are in %s", err, path)
}
