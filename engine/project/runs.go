package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/sys/store"
)

const runsFolder = "runs"

var runFormat = store.Format[Run]{Kind: "run", Version: 2, Migrate: migrateRun}

// Run is one finished study. Exactly one of its results is set.
type Run struct {
	Number    int               `json:"number"` // from 1
	Name      string            `json:"name"`
	Stamp     string            `json:"stamp"` // of the data that it was made from
	Detect    *detect.Result    `json:"detect,omitempty"`
	Orient    *orient.Result    `json:"orient,omitempty"`
	Recognise *recognise.Result `json:"recognise,omitempty"`
}

// Kind is a kind of study.
type Kind int

// The kinds.
const (
	Detection Kind = iota
	Orientation
	Recognition
)

// Kind says which result the run holds.
func (r Run) Kind() Kind {
	switch {
	case r.Orient != nil:
		return Orientation
	case r.Recognise != nil:
		return Recognition
	}
	return Detection
}

// Cohort says who was in the run.
func (r Run) Cohort() *study.Cohort {
	switch r.Kind() {
	case Orientation:
		return &r.Orient.Cohort
	case Recognition:
		return &r.Recognise.Cohort
	}
	return &r.Detect.Cohort
}

// ByEarlierMethod reports whether the run's numbers come from rules that have since been corrected.
func (r Run) ByEarlierMethod() bool {
	switch {
	case r.Detect != nil:
		return r.Detect.Method == study.EarlierMethod
	case r.Orient != nil:
		return r.Orient.Method == study.EarlierMethod
	case r.Recognise != nil:
		return r.Recognise.Method == study.EarlierMethod
	}
	return false
}

// Runs are in the order in which they were made.
type Runs []Run

// Of returns the runs of one kind.
func (runs Runs) Of(kind Kind) Runs {
	return slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.Kind() != kind })
}

// Shown returns the run of one kind that is on display: the zero Run if there is none.
func (runs Runs) Shown(kind Kind, shown Shown) (run Run) {
	for _, run = range runs.Of(kind) {
		if run.Number == *shown.Of(kind) {
			break
		}
	}
	return run
}

// Of returns the field for one kind of run.
func (s *Shown) Of(kind Kind) *int { return [...]*int{&s.Detect, &s.Orient, &s.Recognise}[kind] }

func runPath(folder string, number int) string {
	return filepath.Join(folder, runsFolder, strconv.Itoa(number)+".json")
}

// readRuns notes and skips a run that cannot be read, and keeps its number from being used again.
func (c *Contents) readRuns(folder string) {
	entries, _ := os.ReadDir(filepath.Join(folder, runsFolder)) // absent until the first run
	for _, entry := range entries {
		number, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".json"))
		if err != nil {
			continue
		}
		c.LastRun = max(c.LastRun, number)
		if run, err := runFormat.Read(runPath(folder, number)); err != nil {
			c.Notes = append(c.Notes, "One run was skipped: "+err.Error()+".")
		} else {
			c.Runs = append(c.Runs, *run)
		}
	}
	slices.SortFunc(c.Runs, func(a, b Run) int { return cmp.Compare(a.Number, b.Number) })
	c.State.Figures = c.State.Figures.tiedTo(TopicsOf(c.State, c.Runs))
}

// SaveRun stores a run, in place of any other with its number.
func (p *Project) SaveRun(r Run) error { return runFormat.Write(runPath(p.Folder, r.Number), &r) }

// DeleteRun removes a run for good.
func (p *Project) DeleteRun(number int) error { return os.RemoveAll(runPath(p.Folder, number)) }
