package study

import (
	"context"
	"math"
	"slices"
	"strings"

	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/measure"
)

// Circumstance names a measure of how a photo was taken. It can be named wherever a column is allowed for.
type Circumstance string

// The circumstances. The first four are known only for faces that were looked for in their photos.
const (
	Yaw        Circumstance = "yaw"
	Pitch      Circumstance = "pitch"
	Roll       Circumstance = "roll"
	FaceSize   Circumstance = "face_size"
	Brightness Circumstance = "brightness"
	SideLight  Circumstance = "side_light"
	TopLight   Circumstance = "top_light"
)

// Circumstances lists them all.
func Circumstances() []Circumstance {
	return []Circumstance{SideLight, TopLight, Brightness, Yaw, Pitch, Roll, FaceSize}
}

// IsCircumstance reports whether a name is that of one.
func IsCircumstance(name string) bool {
	return slices.Contains(Circumstances(), Circumstance(strings.ToLower(name)))
}

// Measure returns each circumstance of each sample, NaN where it is not known.
func (f *Faces) Measure(wanted ...Circumstance) [][]float64 {
	values := make([][]float64, len(wanted))
	measures := make([]measure.Measure, len(wanted))
	for n, c := range wanted {
		values[n] = slices.Repeat([]float64{math.NaN()}, f.Len())
		measures[n], _ = measure.Named(string(c))
	}
	if f.Crops == nil {
		return values
	}
	measureOne := func(sample int) { // all at once, so that a face is fetched from memory once
		for n, m := range measures {
			values[n][sample] = m.Of(&f.Crops.Faces[f.Rows[sample]], f.W)
		}
	}
	if err := parallel.InRuns(context.Background(), f.Len(), measureOne); err != nil {
		panic(err) // nothing cancels it, so this is a worker's own panic
	}
	return values
}
