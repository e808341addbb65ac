package studytest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gaborscope/engine/data/dataset"
)

// SetNumber adds or replaces a column of numbers, in which NaN is unknown.
func SetNumber(d *dataset.Dataset, name string, value func(face int) float64) {
	column := dataset.Column{Name: name, Kind: dataset.Number, Values: make([]string, len(d.Faces))}
	for face := range d.Faces {
		number := value(face)
		if !math.IsNaN(number) {
			column.Values[face] = strconv.FormatFloat(number, 'f', 4, 64)
		}
	}
	d.Columns = append(slices.DeleteFunc(d.Columns, func(c dataset.Column) bool { return c.Name == name }), column)
}

// SetNoise sets a column of numbers that have nothing to do with the faces. They have unit variance,
// of which the given share lies between people.
func SetNoise(d *dataset.Dataset, name string, between float64, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 7))
	own := map[string]float64{}
	SetNumber(d, name, func(face int) float64 {
		subject := d.Faces[face].Subject
		if own[subject] == 0 {
			own[subject] = random.NormFloat64()
		}
		return math.Sqrt(between)*own[subject] + math.Sqrt(1-between)*random.NormFloat64()
	})
}
