package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// trial is one run of one side.
type trial struct {
	seconds   float64
	cpu       float64 // seconds of all the cores together
	megabytes float64 // at the peak
	numbers   numbers
}

// outcome has a trial of the peer's for each of ours, or none at all.
type outcome struct {
	workload
	ourTrials, peerTrials []trial
}

// race lets the two sides take turns, so that a busy spell of the machine slows both.
func (b bench) race(w workload) (outcome, error) {
	o := outcome{workload: w}
	data, err := w.data(b)
	if err != nil {
		return o, err
	}
	if w.cached {
		if _, err := b.runOurs(w, data, false); err != nil {
			return o, err
		}
	}
	for run := range b.runs {
		fmt.Fprintf(os.Stderr, "%s, run %d of %d\n", w.name, run+1, b.runs)
		t, err := b.runOurs(w, data, w.cached)
		if err != nil {
			return o, err
		}
		o.ourTrials = append(o.ourTrials, t)
		if b.python == "" {
			continue
		}
		if t, err = b.runPeer(w, data); err != nil {
			return o, err
		}
		o.peerTrials = append(o.peerTrials, t)
	}
	return o, nil
}

func (b bench) runOurs(w workload, data string, keepCache bool) (trial, error) {
	work, err := filepath.Abs(b.work)
	if err != nil {
		return trial{}, err
	}
	cache := filepath.Join(work, "cache")
	out := filepath.Join(work, "results", w.name)
	stale := []string{out}
	if !keepCache {
		stale = append(stale, cache)
	}
	for _, folder := range stale {
		if err := os.RemoveAll(folder); err != nil {
			return trial{}, err
		}
	}
	command := exec.Command(b.program, append(strings.Fields(w.command), data, "--out", out)...)
	// Where os.UserCacheDir looks on Linux, macOS and Windows.
	command.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache, "HOME="+cache, "LocalAppData="+cache)
	t, _, err := measure(command)
	if err == nil && w.ours != nil {
		t.numbers, err = w.ours(out)
	}
	return t, err
}

func (b bench) runPeer(w workload, data string) (trial, error) {
	script := cmp.Or(w.script, "race.py")
	command := exec.Command(b.python, "-B", filepath.Join(b.scripts, script), w.peerJob, data)
	// Such settings can hold OpenBLAS to slower kernels or fewer cores than the machine has.
	limitsBLAS := func(setting string) bool { return strings.HasPrefix(setting, "OPENBLAS_") }
	command.Env = slices.DeleteFunc(os.Environ(), limitsBLAS)
	t, printed, err := measure(command)
	if err != nil {
		return t, err
	}
	var line struct {
		Seconds float64
		Numbers json.RawMessage
	}
	if err := json.Unmarshal(printed, &line); err != nil {
		return t, fmt.Errorf("the peer printed %q: %w", printed, err)
	}
	t.seconds = line.Seconds
	t.numbers, err = w.theirs(line.Numbers)
	return t, err
}

// measure runs a command to its end, and returns what it printed too.
func measure(command *exec.Cmd) (trial, []byte, error) {
	var complaints bytes.Buffer
	command.Stderr = &complaints
	start := time.Now()
	printed, err := command.Output()
	if err != nil {
		return trial{}, nil, fmt.Errorf("%s: %w\n%s", command, err, complaints.String())
	}
	process := command.ProcessState
	return trial{
		seconds:   time.Since(start).Seconds(),
		cpu:       (process.UserTime() + process.SystemTime()).Seconds(),
		megabytes: peakBytes(process) / 1e6,
	}, printed, nil
}
