package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"gaborscope/engine/sys/store"
)

// Extension ends the name of a project's folder.
const Extension = ".gaborscope"

const (
	stateFile = "project.json"
	twinFile  = "project-twin.json"
	lockFile  = "lock"
)

var stateFormat = store.Format[State]{Kind: "project", Version: 2}

// errInUse marks a project that another window holds.
var errInUse = errors.New("is open in another window")

// Contents is what a project's folder holds.
type Contents struct {
	State   State
	Runs    Runs
	LastRun int      // the highest number in use
	Notes   []string // what went wrong in reading, and was survived
}

// Folder returns the project folder that path names or lies directly in, or "" if path is no project.
func Folder(path string) string {
	if name := filepath.Base(path); name == stateFile || name == twinFile {
		return filepath.Dir(path)
	}
	if strings.EqualFold(filepath.Ext(filepath.Clean(path)), Extension) || !missing(filepath.Join(path, twinFile)) && isFolder(path) {
		return filepath.Clean(path)
	}
	return ""
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Read loads a project without taking hold of it.
func Read(folder string) (Contents, error) {
	c, err := readState(folder)
	if err == nil {
		c.readRuns(folder)
	}
	return c, err
}

func readState(folder string) (Contents, error) {
	var c Contents
	path := filepath.Join(folder, stateFile)
	state, err := stateFormat.Read(path)
	if errors.Is(err, store.ErrDamaged) || err != nil && missing(path) {
		if twin, twinErr := stateFormat.Read(filepath.Join(folder, twinFile)); twinErr == nil {
			state, err = twin, nil
			c.Notes = append(c.Notes, "The project's main file was damaged, so its spare copy was used.")
		}
	}
	if err != nil {
		return c, err
	}
	c.State = *state
	if beside, err := filepath.Abs(filepath.Join(folder, state.Source.Relative)); err == nil &&
		state.Source.Relative != "" && missing(state.Source.Path) && !missing(beside) {
		c.State = state.Moved(beside)
	}
	return c, nil
}

// Project is a folder that this process alone may write to.
type Project struct {
	Folder string
	lock   *flock.Flock
}

func hold(folder string) (*Project, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	p := &Project{folder, flock.New(filepath.Join(folder, lockFile))}
	held, err := p.lock.TryLock()
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot be written to (%w)", err)
	case !held:
		return nil, errInUse
	}
	return p, nil
}

// Create writes a project into a folder that must not exist yet.
func Create(folder string, c Contents) (*Project, error) {
	if !missing(folder) {
		return nil, fmt.Errorf("%s is there already, and a project is never written over: choose another name", folder)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(folder), 0o700), os.Mkdir(folder, 0o700)); err != nil {
		return nil, fmt.Errorf("cannot make the project: %w", err)
	}
	p, err := hold(folder)
	if err != nil {
		return nil, fmt.Errorf("%s %w", folder, err)
	}
	err = p.Save(c.State)
	for _, run := range c.Runs {
		err = errors.Join(err, p.SaveRun(run))
	}
	if err != nil {
		return nil, errors.Join(err, p.Close(), os.RemoveAll(folder))
	}
	return p, nil
}

// Save stores the state.
func (p *Project) Save(s State) error {
	s.Source.Relative, _ = filepath.Rel(p.Folder, s.Source.Path) // none between two Windows drives
	s.Source.Relative = filepath.ToSlash(s.Source.Relative)
	if err := stateFormat.Write(filepath.Join(p.Folder, stateFile), &s); err != nil {
		return err
	}
	return stateFormat.Write(filepath.Join(p.Folder, twinFile), &s)
}

// Close lets other windows have the project.
func (p *Project) Close() error { return p.lock.Unlock() }
