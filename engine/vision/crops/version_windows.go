package crops

import (
	"os"
	"syscall"
)

// fileVersion includes the time of creation, which tells a file from a copy put in its place.
func fileVersion(path string) (v version, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return v, err
	}
	if attributes, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		v.Changed = attributes.CreationTime.Nanoseconds()
	}
	v.Size = info.Size()
	v.Modified = info.ModTime().UnixNano()
	return v, nil
}
