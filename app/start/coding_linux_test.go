//go:build cgo

package start

import (
	"image"
	"testing"
	"time"

	"gaborscope/engine/data/demo/demotest"
)

// BenchmarkCoding measures the waits on the UI thread, painting included, at five presses a second.
// Run it with -benchtime 1x.
func BenchmarkCoding(b *testing.B) {
	s := newScreen(b)
	demotest.Home(b)
	report := watch(b, s, demotest.Folder(b, 10))
	s.untilTitle("Faces")
	s.keys("ctrl+k")
	time.Sleep(time.Second)
	s.keys("a", "Tab", "m", "Tab", "Tab", "1", "comma", "2", "Return")
	s.until("a large face shows", func() bool {
		isSkin := func(rgb uint32) bool { return rgb>>16 > rgb&0xFF+30 }
		return count(s.shot(), image.Rect(460, 300, 660, 500), isSkin) > 10_000
	})
	time.Sleep(2 * time.Second)
	report("")
	s.do("key", "--repeat", "60", "--repeat-delay", "200", "1")
	report("coding")
}
