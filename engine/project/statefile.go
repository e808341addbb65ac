package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"gaborscope/engine/study"
	"gaborscope/engine/sys/store"
)

const (
	stateFile = "project.json"
	twinFile  = "project-twin.json"
)

// storedState holds the studies' settings undecoded, since only each study knows their type.
type storedState struct {
	State
	Studies map[study.ID]json.RawMessage `json:"studies"`
}

var stateFormat = store.Format[storedState]{
	Kind:     "project",
	Version:  2,
	Defaults: func() storedState { return storedState{State: NewState("", Source{})} },
	Migrate: func(version int, content []byte, state *storedState) error {
		err := migrateState(version, content, state)
		state.gatherConditions()
		return err
	},
}

// readState leaves out the settings of studies that are not among the kinds.
func readState(folder string, kinds Kinds) (Contents, error) {
	var c Contents
	path := filepath.Join(folder, stateFile)
	stored, err := stateFormat.Read(path)
	if errors.Is(err, store.ErrDamaged) || err != nil && missing(path) {
		twin, twinErr := stateFormat.Read(filepath.Join(folder, twinFile))
		if twinErr == nil {
			stored, err = twin, nil
			c.Notes = append(c.Notes, "The project's main file was damaged, so its spare copy was used.")
		}
	}
	if err != nil {
		return c, err
	}
	c.State = stored.followingPhotos(folder)
	for _, kind := range kinds {
		encoded, found := stored.Studies[kind.StudyID()]
		if !found {
			continue
		}
		settings, err := kind.DecodeSettings(encoded)
		if err != nil {
			return c, fmt.Errorf("%s %w", path, store.ErrDamaged)
		}
		c.State.SetSettings(kind.StudyID(), settings)
	}
	return c, nil
}

// followingPhotos finds photos that have moved together with the project's folder.
func (s State) followingPhotos(folder string) State {
	if s.Source.Relative == "" || !missing(s.Source.Path) {
		return s
	}
	beside, err := filepath.Abs(filepath.Join(folder, s.Source.Relative))
	if err != nil || missing(beside) {
		return s
	}
	return s.Moved(beside)
}

// Save stores the state.
func (p *Project) Save(s State) error {
	relative, _ := filepath.Rel(p.Folder, s.Source.Path) // none between two Windows drives
	s.Source.Relative = filepath.ToSlash(relative)
	stored := storedState{State: s, Studies: map[study.ID]json.RawMessage{}}
	for id, settings := range s.Settings {
		encoded, err := json.Marshal(settings)
		if err != nil {
			return err
		}
		stored.Studies[id] = encoded
	}
	if err := p.saveSnapshots(s.Figures); err != nil {
		return err
	}
	if err := stateFormat.Write(filepath.Join(p.Folder, stateFile), &stored); err != nil {
		return err
	}
	if err := stateFormat.Write(filepath.Join(p.Folder, twinFile), &stored); err != nil {
		return err
	}
	return p.pruneSnapshots(s.Figures)
}
