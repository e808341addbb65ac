package stimuli

import (
	"fmt"
	"image"
	"math"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/study"
)

// Quantity is something measured on a picture, in grey levels.
type Quantity string

// The quantities.
const (
	Luminance    Quantity = "luminance" // the mean
	RMSContrast  Quantity = "contrast"  // the standard deviation
	BandContrast Quantity = "band"      // that of one octave of frequencies alone
)

// firstOctave starts at this many cycles per face.
const firstOctave = 2

// Measured holds a stimulus's luminance, its contrast, and then the contrast in each octave.
type Measured struct{ Before, After []float64 }

// Measure measures a stimulus of this Maker's.
func (m *Maker) Measure(s Stimulus) Measured {
	p := m.plans.Get().(*plans)
	defer m.plans.Put(p)
	return Measured{Before: m.measure(s.Before, s.mask, p.own), After: m.measure(s.After, s.mask, p.own)}
}

func (m *Maker) measure(picture *image.Gray, mask []float32, plan *fourier.Plan) []float64 {
	mean, contrast := moments(picture.Pix, mask)
	spectrum := raster.NewPlane(m.Size.X, m.Size.Y)
	for i, level := range picture.Pix {
		spectrum.Pix[i] = float32(level)
	}
	plan.Hartley(spectrum.Pix, spectrum.Pix)
	octaves := make([]float64, max(int(math.Log2(m.FaceWidth/2/firstOctave)), 0))
	for y := range spectrum.H {
		down := cyclesPerFace(y, spectrum.H, m.FaceWidth)
		for x, h := range spectrum.Row(y) {
			across := cyclesPerFace(x, spectrum.W, m.FaceWidth)
			_, exponent := math.Frexp(math.Sqrt(across*across+down*down) / firstOctave)
			if octave := exponent - 1; octave >= 0 && octave < len(octaves) {
				octaves[octave] += float64(h) * float64(h)
			}
		}
	}
	for i, power := range octaves {
		octaves[i] = math.Sqrt(power / float64(len(spectrum.Pix)))
	}
	return append([]float64{mean, contrast}, octaves...)
}

// Comparison says whether two classes of faces differ in what an observer could use in place of the face.
type Comparison struct {
	Label   string    `json:"label"`
	Classes [2]string `json:"classes"`
	Faces   [2]int    `json:"faces"`
	Rows    []Row     `json:"rows"`
}

// Row compares one quantity.
type Row struct {
	Quantity Quantity `json:"quantity"`
	From     float64  `json:"from,omitempty"` // of an octave, in cycles per face
	Before   Gap      `json:"before"`
	After    Gap      `json:"after"`
}

// Gap is the two classes' means.
type Gap struct {
	Means [2]float64 `json:"means"`
	P     float64    `json:"p"` // with people as the units, and corrected for the number of rows
}

// Equal reports whether the means are within a quarter of a grey level, which no screen shows.
func (g Gap) Equal() bool { return math.Abs(g.Means[0]-g.Means[1]) < 0.25 }

// Differs reports whether the gap is visible and beyond chance.
func (g Gap) Differs() bool { return !g.Equal() && g.P < 0.05 }

// Classes returns the two classes of a label among the faces.
func Classes(faces *study.Faces, label string) (dataset.Target, error) {
	targets, err := faces.Data.Targets(label, faces.Rows)
	if err != nil {
		return dataset.Target{}, err
	}
	if len(targets) > 1 {
		return dataset.Target{}, fmt.Errorf("%s has more than two values; compare one with the rest, as in %s",
			label, targets[0].Name)
	}
	return targets[0], nil
}

// Compare compares two classes by what was measured of each sample. Samples that were not measured are passed over.
func Compare(faces *study.Faces, classes dataset.Target, measured []Measured) (*Comparison, error) {
	var used []Measured
	var sides []float32
	var people []int32
	c := &Comparison{Label: classes.Column, Classes: [2]string{classes.Positive, classes.Negative}}
	for sample, side := range faces.Labels(classes) {
		if side != 0 && measured[sample].Before != nil {
			used = append(used, measured[sample])
			sides = append(sides, float32(side))
			people = append(people, faces.SubjectOf[sample])
			c.Faces[classOf(float32(side))]++
		}
	}
	const fewestPeople = 3
	if min(c.Faces[0], c.Faces[1]) == 0 || len(slices.Compact(slices.Sorted(slices.Values(people)))) < fewestPeople {
		return nil, fmt.Errorf("comparing by %s needs faces of both classes, from three people at least", c.Label)
	}
	quantities := len(used[0].Before)
	for i := range quantities {
		row := rowAt(i)
		before, after := make([]float64, len(used)), make([]float64, len(used))
		for n, m := range used {
			before[n], after[n] = m.Before[i], m.After[i]
		}
		row.Before = gapOf(before, sides, people, quantities)
		row.After = gapOf(after, sides, people, quantities)
		c.Rows = append(c.Rows, row)
	}
	return c, nil
}

func classOf(side float32) int {
	if side > 0 {
		return 0
	}
	return 1
}

func rowAt(place int) Row {
	switch place {
	case 0:
		return Row{Quantity: Luminance}
	case 1:
		return Row{Quantity: RMSContrast}
	}
	return Row{Quantity: BandContrast, From: math.Ldexp(firstOctave, place-2)}
}
