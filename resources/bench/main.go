package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

// bench says what is raced, and where.
type bench struct {
	program string
	python  string // empty when there is no peer
	scripts string
	data    string
	work    string
	runs    int
}

func main() {
	var b bench
	flag.StringVar(&b.program, "program", "build/gaborscope", "the program to time")
	flag.StringVar(&b.python, "peer", "",
		"a Python with numpy, scipy, scikit-learn, opencv and pandas; without it, only Gaborscope is timed")
	flag.StringVar(&b.scripts, "scripts", "resources/bench/peer", "the folder of the peer's scripts")
	flag.StringVar(&b.data, "data", "", "the folder that holds crops-70x100, crops-128, orl and london")
	flag.StringVar(&b.work, "work", "build/bench", "a folder for derived data and results")
	flag.IntVar(&b.runs, "runs", 5, "how many times to run each side")
	only := flag.String("only", "", "the workloads to run, with commas between; all if empty")
	growth := flag.Bool("growth", false, "time jobs at two sizes, in place of the race")
	flag.Parse()
	if err := b.run(*only, *growth); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b bench) run(only string, growth bool) error {
	if _, err := os.Stat(b.data); err != nil {
		return errors.New("name the folder that holds crops-70x100, crops-128, orl and london, " +
			"as in: make bench DATA=FOLDER")
	}
	if growth {
		return b.grow(os.Stdout, only)
	}
	chosen, err := choose(workloads, func(w workload) string { return w.name }, only)
	if err != nil {
		return err
	}
	if b.runs < 1 {
		return errors.New("there must be at least one run")
	}
	var outcomes []outcome
	var faults []error
	for _, w := range chosen {
		o, err := b.race(w)
		switch {
		case errors.Is(err, errNeedsPeer):
			fmt.Fprintf(os.Stderr, "%s is left out: %v\n", w.name, err)
		case err != nil:
			faults = append(faults, fmt.Errorf("%s: %w", w.name, err))
		default:
			outcomes = append(outcomes, o)
			faults = append(faults, o.disagreement())
		}
	}
	return errors.Join(report(os.Stdout, outcomes, b.runs), errors.Join(faults...))
}

func choose[Job any](all []Job, nameOf func(Job) string, only string) ([]Job, error) {
	if only == "" {
		return all, nil
	}
	var chosen []Job
	for name := range strings.SplitSeq(only, ",") {
		i := slices.IndexFunc(all, func(job Job) bool { return nameOf(job) == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no workload %q", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
