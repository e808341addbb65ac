//go:build !cgo

package start

import "errors"

func openWindow(details, []string) error {
	return errors.New("this build has the commands but no window; see gaborscope help")
}
