package project

import "gaborscope/engine/study"

// Kind is what a project needs to know of a study.
type Kind interface {
	StudyID() study.ID
	// DecodeSettings decodes over the study's defaults, so that a setting newer than the file has its default.
	DecodeSettings(stored []byte) (study.Settings, error)
	DecodeResult(stored []byte) (study.Result, error)
	// Topic says what the study's figures now show. Stored edits depend on its spelling.
	Topic(State, Runs) string
}

// Kinds are all the studies that a project may hold.
type Kinds []Kind

func (kinds Kinds) find(id study.ID) Kind {
	for _, kind := range kinds {
		if kind.StudyID() == id {
			return kind
		}
	}
	return nil
}
