//go:build unix

package crops

import "golang.org/x/sys/unix"

// fileVersion includes the time of the last change of any kind, which a program that
// preserves modification times cannot set back.
func fileVersion(path string) (version, error) {
	var s unix.Stat_t
	err := unix.Stat(path, &s)
	return version{Size: s.Size, Modified: s.Mtim.Nano(), Changed: s.Ctim.Nano(), Identity: s.Ino}, err
}
