//go:build !amd64 || purego

package matrix

import "testing"

func onEveryPath(t *testing.T, test func(*testing.T)) { test(t) }
