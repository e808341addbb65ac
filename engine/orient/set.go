package orient

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/store"
)

// The paper's bank.
const (
	Scales       = 5
	Orientations = 8
)

// Set is a choice among the eight orientations, one bit each.
type Set uint8

// All is every orientation.
const All Set = 1<<Orientations - 1

// SetOf returns the set of the given orientations, each from 0 to 7.
func SetOf(orientations ...int) Set {
	var s Set
	for _, o := range orientations {
		s |= 1 << o
	}
	return s
}

// Has reports whether orientation o is in the set.
func (s Set) Has(o int) bool { return s>>o&1 == 1 }

// Len is the number of orientations.
func (s Set) Len() int { return bits.OnesCount8(uint8(s)) }

// List returns the orientations in rising order; nil for the empty set.
func (s Set) List() []int {
	var list []int
	for o := range Orientations {
		if s.Has(o) {
			list = append(list, o)
		}
	}
	return list
}

// Degrees is the angle of orientation o.
func Degrees(o int) float64 { return 180 * float64(o) / Orientations }

// String lists the set's angles.
func (s Set) String() string {
	var angles []string
	for _, o := range s.List() {
		angles = append(angles, fmt.Sprintf("%g°", Degrees(o)))
	}
	return strings.Join(angles, ", ")
}

// Strength is the mean of the set's orientation strengths.
func (s Set) Strength(strengths []float64) float64 {
	sum := 0.0
	for _, o := range s.List() {
		sum += strengths[o]
	}
	return sum / float64(s.Len())
}

// SetExtension ends the name of a saved set.
const SetExtension = ".orientations"

type savedSet struct {
	Orientations []int `json:"orientations"`
}

var setFormat = store.Format[savedSet]{Kind: "orientation set", Version: 1}

// Save writes the set to a file, for use on another dataset.
func (s Set) Save(path string) error { return setFormat.Write(path, &savedSet{s.List()}) }

// ParseSet reads a list such as 0,1,4,7, or the path of a saved set.
func ParseSet(text string) (Set, error) {
	var list []int
	if strings.Trim(text, "0123456789, -") != "" {
		saved, err := setFormat.Read(text)
		if err != nil {
			return 0, err
		}
		list = saved.Orientations
	} else {
		for _, field := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
			o, err := strconv.Atoi(field)
			if err != nil {
				o = -1
			}
			list = append(list, o)
		}
	}
	if len(list) == 0 || slices.Min(list) < 0 || slices.Max(list) >= Orientations {
		return 0, errors.New("orientations are numbered 0 to 7, as in 0,1,4,7")
	}
	return SetOf(list...), nil
}
