package study

import (
	"errors"
	"fmt"

	"gaborscope/engine/dataset"
)

// Validation says how faces are held out. It always holds out whole subjects.
type Validation struct {
	Folds int    `json:"folds"`           // 0 leaves one subject out at a time
	Split string `json:"split,omitempty"` // a column that gives one fixed split instead
}

// String describes the validation in words.
func (v Validation) String() string {
	switch {
	case v.Split != "":
		return "one fixed split into training and test people, given by the column " + v.Split
	case v.Folds == 0:
		return "leave-one-subject-out cross-validation"
	}
	return fmt.Sprintf("%d-fold cross-validation over whole subjects", v.Folds)
}

// Two values of Folds.Of that are not folds.
const (
	AlwaysTrain = -1
	Unused      = -2
)

// Folds assigns samples to folds.
type Folds struct {
	Count int // 1 for a fixed split
	Of    []int
}

// Fixed reports whether this is one split and not a cross-validation.
func (f Folds) Fixed() bool { return f.Count == 1 }

// Folds divides the samples: the i-th subject in natural order goes to fold i mod N.
func (f *Faces) Folds(v Validation) (Folds, error) {
	if len(f.Subjects) < 2 {
		return Folds{}, fmt.Errorf("every face belongs to one subject, %s, so nobody is left to test on: "+
			"add more people, or check the subject column", f.Subjects[0])
	}
	if v.Split != "" {
		return f.split(v.Split)
	}
	if v.Folds < 0 || v.Folds == 1 {
		return Folds{}, errors.New("cross-validation needs at least 2 folds")
	}
	folds := Folds{Count: len(f.Subjects), Of: make([]int, f.Len())}
	if v.Folds > 0 {
		folds.Count = min(v.Folds, folds.Count)
	}
	for sample, subject := range f.SubjectOf {
		folds.Of[sample] = int(subject) % folds.Count
	}
	return folds, nil
}

func (f *Faces) split(column string) (Folds, error) {
	sides, err := f.Data.Split(column)
	if err != nil {
		return Folds{}, err
	}
	folds, sideOf := Folds{Count: 1, Of: make([]int, f.Len())}, make([]dataset.Truth, len(f.Subjects))
	for sample, row := range f.Rows {
		side, subject := sides[row], f.SubjectOf[sample]
		if side*sideOf[subject] < 0 {
			return Folds{}, fmt.Errorf("the column %s puts subject %s in both training and test, which would flatter the result: "+
				"give each person one side", column, f.Subjects[subject])
		}
		if side != dataset.Unknown {
			sideOf[subject] = side
		}
		folds.Of[sample] = [3]int{0, Unused, AlwaysTrain}[side+1]
	}
	return folds, nil
}

// Inner divides the subjects that have a label in y into at most n folds of their own.
func Inner(y []int8, subjectOf []int32, n int) Folds {
	folds, places := Folds{Of: make([]int, len(y))}, map[int32]int{}
	for sample, subject := range subjectOf {
		folds.Of[sample] = Unused
		if y[sample] != 0 {
			if _, seen := places[subject]; !seen {
				places[subject] = len(places)
			}
			folds.Of[sample] = places[subject] % n
		}
	}
	folds.Count = min(n, len(places))
	return folds
}

// Training returns y with the given folds, and the unused samples, set to 0.
func (f Folds) Training(y []int8, heldOut ...int) []int8 {
	training := make([]int8, len(y))
next:
	for sample, fold := range f.Of {
		for _, held := range heldOut {
			if fold == held {
				continue next
			}
		}
		if fold != Unused {
			training[sample] = y[sample]
		}
	}
	return training
}

// Check refuses a label for which some training set, or the test, would lack a class.
func (f Folds) Check(t dataset.Target, y []int8) error {
	for _, class := range []struct {
		sign int8
		name string
	}{{1, t.Positive}, {-1, t.Negative}} {
		homes := map[int]bool{}
		for sample, fold := range f.Of {
			if y[sample] == class.sign && fold != Unused {
				homes[fold] = true
			}
		}
		switch {
		case len(homes) == 0:
			return fmt.Errorf("%s has one class only: no usable face is %q; choose another label, or add such faces", t.Name, class.name)
		case len(homes) == 1 && f.Fixed():
			return fmt.Errorf("%s: the faces that are %q are all on one side of the split; put some on each", t.Name, class.name)
		case len(homes) == 1:
			return fmt.Errorf("%s: the faces that are %q all belong to one subject or fold, so they cannot be both learned and tested; "+
				"add such faces from other people", t.Name, class.name)
		}
	}
	return nil
}

// Labels returns a target's class for each sample.
func (f *Faces) Labels(t dataset.Target) []int8 {
	y := make([]int8, f.Len())
	for sample, row := range f.Rows {
		y[sample] = int8(t.Truth[row])
	}
	return y
}
