package cli

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"gaborscope/engine/data/demo/demotest"
)

func expectFailure(t *testing.T, cause string, args ...string) {
	t.Helper()
	command := append([]string{args[0], "--out", t.TempDir()}, args[1:]...)
	lines := strings.Split(strings.TrimSpace(run(t, Failed, command...)), "\n")
	if last := lines[len(lines)-1]; !strings.HasPrefix(last, "gaborscope: ") || !strings.Contains(last, cause) {
		t.Errorf("%q: %q does not name %q", args, last, cause)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	demotest.Home(t)
	data, file := demotest.Folder(t, 4), filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, []byte("not a model"), 0o666))
	expectFailure(t, "no such file", "inspect", filepath.Join(data, "absent"))
	expectFailure(t, "photo", "inspect", t.TempDir())
	expectFailure(t, "AU99", "detect", data, "--labels", "AU99")
	expectFailure(t, "view", "detect", data, "--labels", "view", "--where", "view=front")
	expectFailure(t, "one subject", "detect", data, "--labels", "view", "--where", "subject=p001")
	expectFailure(t, "damaged", "apply", file, data)
	expectFailure(t, "not a project", "figures", data)
	expectFailure(t, "output folder", "inspect", data, "--out", filepath.Join(file, "under"))
	expectFailure(t, "dataset's own files", "inspect", data, "--out", data)

	crops := succeed(t, "stimuli", data)
	const oddLabels = "subject,odd\np001,1\np002,0\np003,1\np004,0\n"
	must(t, os.WriteFile(filepath.Join(crops, "labels.csv"), []byte(oddLabels), 0o666))
	expectFailure(t, "neutral", "detect", crops, "--labels", "odd", "--delta")
}

func TestBadFilesAreNamedAndSkipped(t *testing.T) {
	demotest.Home(t)
	data := demotest.Folder(t, 6)
	photos, _ := filepath.Glob(filepath.Join(data, "*", "*.jpg"))
	good, err := os.ReadFile(photos[0])
	must(t, errors.Join(err, os.Symlink(data, filepath.Join(data, "loop"))))
	bad := []struct {
		kind    string
		content []byte
	}{
		{"duplicate", good}, {"unreadable", good[:len(good)/2]}, {"unreadable", nil}, {"unreadable", []byte("<html>")},
		{"unreadable", []byte("P5 40000 25000 255\n1234")},
		{"blank", append([]byte("P5 200 250 255\n"), bytes.Repeat([]byte{99}, 50_000)...)},
	}
	for i, b := range bad {
		must(t, os.WriteFile(photos[10+i], b.content, 0o666))
	}
	problems := column(t, filepath.Join(succeed(t, "inspect", data), "faces.csv"), "problem")
	said := run(t, Done, "detect", data, "--labels", "view=front", "--features", "raw",
		"--figures", "none", "--out", t.TempDir())
	for i, b := range bad {
		name := filepath.Base(photos[10+i])
		if !strings.HasPrefix(problems[10+i], b.kind) || !strings.Contains(said, name) {
			t.Errorf("%s: problem %q, want %s; detect said %s", name, problems[10+i], b.kind, said)
		}
	}
}

func TestHostileLabelsStayText(t *testing.T) {
	demotest.Home(t)
	data, parent := demotest.Folder(t, 4), t.TempDir()
	sheet, out := filepath.Join(t.TempDir(), "sheet.csv"), filepath.Join(parent, "out")
	const awkwardLabels = "subject,../x,<script>,=1+1\np001,1,1,1\np002,0,0,0\np003,1,1,1\np004,0,0,0\n"
	must(t, os.WriteFile(sheet, []byte(awkwardLabels), 0o666))
	run(t, Done, "detect", data, "--table", sheet, "--labels", "../x,<script>,=1+1", "--features", "raw",
		"--save-models", "--figures", "svg,csv,html", "--out", out)
	sums := demotest.Sums(t, parent)
	for file := range sums {
		content, _ := os.ReadFile(filepath.Join(parent, file))
		extension := filepath.Ext(file)
		markup := (extension == ".svg" || extension == ".html") && bytes.Contains(content, []byte("<script"))
		startsCell := bytes.Contains(content, []byte(",=1+1")) || bytes.Contains(content, []byte("\n=1+1"))
		formula := extension == ".csv" && startsCell
		if markup || formula || !strings.HasPrefix(file, "out/") || strings.ContainsAny(file, "<>") {
			t.Errorf("%s: markup %t, formula %t", file, markup, formula)
		}
	}
	labels := column(t, filepath.Join(out, "scores.csv"), "label")
	if !slices.Contains(labels, "=1+1") || len(sums) < 10 {
		t.Errorf("%d files, and the label =1+1 was not kept", len(sums))
	}
}

func TestOtherPeoplesFilesAreNeverReplacedOrTakenForData(t *testing.T) {
	demotest.Home(t)
	data := demotest.Folder(t, 4)
	other, study := demotest.Folder(t, 2), filepath.Dir(data)
	before := demotest.Sums(t, other)
	expectFailure(t, "never written over", "stimuli", data, "--out", other)
	if !maps.Equal(before, demotest.Sums(t, other)) {
		t.Error("another dataset was changed")
	}
	for range 2 {
		run(t, Done, "stimuli", data, "--out", filepath.Join(study, "beside"))
		run(t, Done, "inspect", data, "--figures", "png", "--dpi", "50", "--out", study)
	}
	if files := column(t, filepath.Join(succeed(t, "inspect", study), "faces.csv"), "file"); len(files) != 40 {
		t.Errorf("the 40 photos have become %d", len(files))
	}
}

// limitedCommand is the variable that makes the test binary carry out a command.
const limitedCommand = "COMMAND_TO_RUN"

func TestMain(m *testing.M) {
	if command := os.Getenv(limitedCommand); command != "" {
		os.Exit(Run(context.Background(), "test", strings.Split(command, "\n"), os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// expectUnder runs a command under a ulimit.
func expectUnder(t *testing.T, limit string, status int, phrase string, args ...string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs ulimit")
	}
	limited := exec.Command("sh", "-c", "ulimit "+limit+` && exec "$0"`, os.Args[0])
	commandVariable := limitedCommand + "=" + strings.Join(args, "\n")
	limited.Env = append(os.Environ(), commandVariable, "GOMAXPROCS=2", "MALLOC_ARENA_MAX=1")
	said, _ := limited.CombinedOutput()
	if limited.ProcessState.ExitCode() != status || !bytes.Contains(said, []byte(phrase)) {
		t.Errorf("%q: status %d, want %d and %q:\n%.600s", args, limited.ProcessState.ExitCode(), status, phrase, said)
	}
}

// A limit on file size fails a write part-way, as a full disk does.
func TestFullDiskLeavesEarlierResultsWhole(t *testing.T) {
	demotest.Home(t)
	args := []string{"detect", demotest.Folder(t, 4), "--labels", "view", "--features", "raw", "--figures", "none"}
	out := succeed(t, args...)
	before := demotest.Sums(t, out)
	expectUnder(t, "-f 2", Failed, "cannot write", append(args, "--c", "9", "--out", out)...)
	if !maps.Equal(before, demotest.Sums(t, out)) {
		t.Error("the results changed")
	}
}

func TestTooMuchIsRefusedUnderAMemoryCap(t *testing.T) {
	const twoGigabytes = "-v 2000000"
	demotest.Home(t)
	data, out, sheet := demotest.Folder(t, 4), t.TempDir(), filepath.Join(t.TempDir(), "huge.csv")
	for name, side := range map[string]uint32{"billion.png": 40_000, "deep.png": 10_900} {
		header := binary.BigEndian.AppendUint32([]byte("IHDR"), side)
		header = binary.BigEndian.AppendUint32(header, side)
		header = append(header, 16, 6, 0, 0, 0)
		file := append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), header...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(header))
		must(t, os.WriteFile(filepath.Join(data, name), append(file, "\x00\x00\x00\x09IDAT\x78\x9c\x00\x00"...), 0o666))
	}
	expectUnder(t, twoGigabytes, Done, "deep.png (this needs about", "inspect", data, "--out", out)
	expectUnder(t, twoGigabytes, Done, "billion.png (the image is 40000 x 40000", "inspect", data, "--out", out)
	expectUnder(t, twoGigabytes, Failed, "smaller crop", "detect", data, "--labels", "view",
		"--crop-width", "512", "--crop-height", "512", "--energy-cell", "2", "--out", out)
	must(t, os.WriteFile(sheet, bytes.Repeat([]byte("a,b\n"), 6_000_000), 0o666))
	expectUnder(t, twoGigabytes, Failed, "remove the rows", "inspect", data, "--table", sheet, "--out", out)
}

func TestPanicLeavesALog(t *testing.T) {
	home, usual := demotest.Home(t), commands
	t.Cleanup(func() { commands = usual })
	commands = []command{{name: "explode", define: func(*call, *pflag.FlagSet) work {
		return func(context.Context) error { panic("bang") }
	}}}
	said := run(t, Failed, "explode")
	log, err := os.ReadFile(strings.TrimSpace(said[max(strings.Index(said, home), 0):]))
	if err != nil || !bytes.Contains(log, []byte("bang")) || !bytes.Contains(log, []byte("abuse_test.go")) {
		t.Errorf("%s: %v, log %s", said, err, log)
	}
}
