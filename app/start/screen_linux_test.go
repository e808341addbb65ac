//go:build cgo

package start

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// asProgram makes the test binary act as Gaborscope itself.
const asProgram = "GABORSCOPE_UNDER_TEST"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	if os.Getenv(asProgram) == watched {
		go reportDelays()
	}
	os.Exit(Main("[Details]\nName='Gaborscope'\nID='org.gaborscope.app'\nVersion='test'", os.Args[1:]))
}

// screen is a real window on a display of its own.
type screen struct {
	t       testing.TB
	display string
	program *exec.Cmd
	started time.Time
	window  string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startKilledAtEnd(t testing.TB, command *exec.Cmd, stop os.Signal) {
	must(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Signal(stop) // it may have ended
		_ = command.Wait()
	})
}

func newScreen(t testing.TB) *screen {
	for _, tool := range []string{"Xvfb", "xdotool", "import"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip("needs", tool)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24")
	out, err := server.StdoutPipe()
	must(t, err)
	startKilledAtEnd(t, server, os.Interrupt)
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return &screen{t: t, display: "DISPLAY=:" + strings.TrimSpace(number)}
}

func (s *screen) command(mode string, args ...string) *exec.Cmd {
	s.program = exec.Command(os.Args[0], args...)
	s.program.Env = append(os.Environ(), s.display, asProgram+"="+mode,
		"GOMAXPROCS=2", "FYNE_SCALE=1", "FYNE_THEME=light")
	s.program.Stderr = os.Stderr
	return s.program
}

// launch starts the command, and returns how long its window took to appear.
func (s *screen) launch() time.Duration {
	s.started = time.Now()
	startKilledAtEnd(s.t, s.program, os.Kill)
	s.until("the window appears", func() bool {
		found, err := s.tool("xdotool", "search", "--onlyvisible", "--name", "Gaborscope")
		s.window = strings.TrimSpace(string(found))
		return err == nil
	})
	took := time.Since(s.started)
	s.do("windowmove", s.window, "0", "0", "windowsize", s.window, "1280", "720", "windowfocus", "--sync", s.window)
	return took
}

func (s *screen) tool(name string, args ...string) ([]byte, error) {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), s.display, "LC_ALL=C.UTF-8")
	return command.Output()
}

func (s *screen) do(args ...string) string {
	s.t.Helper()
	out, err := s.tool("xdotool", args...)
	must(s.t, err)
	return string(out)
}

func (s *screen) keys(keys ...string) { s.do(append([]string{"key", "--delay", "60"}, keys...)...) }

func (s *screen) click(x, y int) {
	s.do("mousemove", fmt.Sprint(x), fmt.Sprint(y), "sleep", "0.3", "click", "1", "sleep", "0.3")
}

func (s *screen) title() string { return s.do("getwindowname", s.window) }

// untilTitle waits for a title that starts so. It starts with the page's name only while no job runs.
func (s *screen) untilTitle(start string) {
	s.t.Helper()
	s.until("the title starts with "+start, func() bool { return strings.HasPrefix(s.title(), start) })
}

func (s *screen) until(what string, done func() bool) {
	s.t.Helper()
	for end := time.Now().Add(90 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			s.t.Fatal("gave up waiting until ", what)
		}
	}
}

func (s *screen) shot() image.Image {
	file, err := s.tool("import", "-silent", "-window", "root", "-quality", "10", "png:-")
	img, decodeErr := png.Decode(bytes.NewReader(file))
	must(s.t, errors.Join(err, decodeErr))
	return img
}

// count is the number of pixels in an area whose colour, as 0xRRGGBB, suits.
func count(img image.Image, area image.Rectangle, suits func(rgb uint32) bool) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := img.At(x, y).RGBA(); suits(r>>8<<16 | g>>8<<8 | b>>8) {
				n++
			}
		}
	}
	return n
}
