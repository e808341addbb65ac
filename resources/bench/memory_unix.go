//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakBytes(process *os.ProcessState) float64 {
	peak := float64(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // the others count in kibibytes
		return peak
	}
	return 1024 * peak
}
