// Package english sets the language before Fyne looks for one. Without it, Fyne's few built-in
// words would be in another language than the rest, and every command would log an error where no locale is set.
//
// Go starts the packages that are ready in the order of their paths, which puts this before the one that Fyne asks.
package english

import "os"

func init() {
	_ = os.Setenv("LANGUAGE", "en") // a failure costs only that line of log
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if value := os.Getenv(name); value == "C" || value == "POSIX" {
			_ = os.Setenv(name, "C.UTF-8") // under plain C, LANGUAGE is ignored
		}
	}
}
