package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"
)

// meter shows progress: on one line of a terminal, or as an occasional line in a log.
type meter struct {
	to       io.Writer
	terminal bool
	mutex    sync.Mutex
	next     time.Time
	width    int // of the line that the next one overwrites
}

func newMeter(to io.Writer) *meter {
	m := &meter{to: to}
	if file, ok := to.(*os.File); ok {
		info, err := file.Stat()
		m.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return m
}

func (m *meter) progress(step string, done float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if time.Now().Before(m.next) {
		return
	}
	line := fmt.Sprintf("%3.0f%% %s", 100*done, oneLine(step))
	if m.terminal {
		fmt.Fprintf(m.to, "\r%-*s", m.width, line)
		m.width, m.next = len(line), time.Now().Add(100*time.Millisecond)
	} else {
		fmt.Fprintln(m.to, line)
		m.next = time.Now().Add(2 * time.Second)
	}
}

func (m *meter) clear() {
	if m.width > 0 {
		fmt.Fprintf(m.to, "\r%*s\r", m.width, "")
	}
	m.width = 0
}

func (m *meter) say(lines ...string) {
	m.clear()
	for _, line := range lines {
		fmt.Fprintln(m.to, oneLine(line))
	}
}

// oneLine keeps a file name or a label from breaking a line or steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
