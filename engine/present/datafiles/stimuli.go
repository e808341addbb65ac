package datafiles

import (
	"cmp"
	"context"
	"encoding/json"
	"image"
	"io"
	"path/filepath"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/stimuli"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/privacy"
)

// The files beside the pictures. The last two go into a subfolder that lists its own output, so that they are not
// taken for a photo and a table when the stimuli are opened as a dataset.
const (
	stimuliFile    = "stimuli.json"
	methodsFile    = "methods.txt"
	extrasFolder   = "extras"
	conditionsFile = "conditions.csv"
	loopFile       = "loop.gif"
)

// StimuliRecord is what a folder of stimuli says of how it was made.
type StimuliRecord struct {
	Dataset      string              `json:"dataset"`
	Alignment    string              `json:"alignment"`
	Command      string              `json:"command"`
	Settings     stimuli.Settings    `json:"settings"`
	Width        int                 `json:"width"`
	Height       int                 `json:"height"`
	FaceWidth    float64             `json:"face_width"` // the pixels across which cycles per face are counted
	Averages     []stimuli.Origin    `json:"averages,omitempty"`
	SpectrumMiss stimuli.Miss        `json:"spectrum_miss,omitzero"`
	Comparison   *stimuli.Comparison `json:"comparison,omitempty"`
	Warnings     []string            `json:"notes,omitempty"`
	LeftOut      []Unmade            `json:"left_out,omitempty"`
}

// StimuliOrder asks for a folder of stimuli.
type StimuliOrder struct {
	stimuli.Job
	Gate    privacy.Gate
	Command string // that makes them again
	Methods func(*stimuli.Result) string
}

// WriteStimuli writes the pictures, a labels.csv that makes them a dataset, and all that describes them.
func (f Folder) WriteStimuli(ctx context.Context, order StimuliOrder,
	progress parallel.Progress) (r *stimuli.Result, warnings []string, err error) {
	names := stimulusNames(order.Job)
	described := []string{stimuliFile, methodsFile, dataset.AboutFile, dataset.ExportedLabels}
	if err := f.Check(append(slices.Concat(names...), described...)...); err != nil {
		return nil, nil, err
	}
	mayLeave := order.Gate.Passes(privacy.Individuals)
	pictures := batch{folder: f}
	if mayLeave {
		order.Keep = func(source, step int, picture image.Image) error {
			return pictures.add(ctx, names[source][step], picture)
		}
	}
	if r, err = order.Run(ctx, progress); err != nil {
		return nil, nil, err
	}
	if err := pictures.flush(ctx); err != nil {
		return nil, nil, err
	}
	labels := stimulusLabels(order.Job, r, names)
	record := StimuliRecord{
		Dataset: r.Cohort.Dataset, Alignment: r.Cohort.Alignment, Command: order.Command, Settings: r.Settings,
		Width: r.Size.X, Height: r.Size.Y, FaceWidth: r.FaceWidth, Averages: r.Averages,
		SpectrumMiss: r.SpectrumMiss, Comparison: r.Comparison,
		Warnings: words.StimuliCautions(r), LeftOut: unmade(r),
	}
	about := dataset.About{Name: f.data.Name, Credit: words.StimuliCredit(r), Synthetic: f.data.Synthetic}
	err = f.Write(ctx, parallel.Silent, jsonFile(stimuliFile, record), jsonFile(dataset.AboutFile, about),
		manifest.File{Name: dataset.ExportedLabels, Fill: labels.WriteCSV},
		bytesFile(methodsFile, []byte(order.Methods(r))))
	if err != nil {
		return nil, nil, err
	}
	extras := []manifest.File{{Name: conditionsFile, Fill: conditionsOf(labels, filepath.Base(f.Path)).WriteCSV}}
	if pictures := continuum(r); r.Settings.Loop && mayLeave && pictures != nil {
		extras = append(extras, manifest.File{Name: loopFile, Fill: func(w io.Writer) error {
			return writeLoop(w, pictures)
		}})
	}
	err = Folder{filepath.Join(f.Path, extrasFolder), f.data}.Write(ctx, parallel.Silent, extras...)
	return r, append(record.Warnings, f.Earlier(labels.Column(0), ".png")...), err
}

// Unmade is a face that gave no stimuli.
type Unmade struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func unmade(r *stimuli.Result) (all []Unmade) {
	for _, series := range r.Series {
		if series.Fault != "" {
			all = append(all, Unmade{r.Cohort.Files[series.Source], series.Fault})
		}
	}
	return all
}

// continuum is the small pictures of the first series that has any, by rising amount.
func continuum(r *stimuli.Result) []image.Image {
	order := lists.UpTo(len(r.Amounts))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(r.Amounts[a], r.Amounts[b]) })
	for _, series := range r.Made() {
		if series.Small != nil {
			return lists.Pick(series.Small, order)
		}
	}
	return nil
}

func jsonFile[T any](name string, value T) manifest.File {
	return manifest.File{Name: name, Fill: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(value)
	}}
}
