package dataset

import "testing"

func twoFaces(column string, values ...string) *Dataset {
	return &Dataset{Faces: make([]Face, len(values)), Columns: []Column{{Name: column, Values: values}}}
}

func TestMarkedClassIsPositive(t *testing.T) {
	for _, c := range []struct{ column, positive, negative string }{
		{"expression", "smiling", "neutral"},
		{"expression", "angry", "Neutral"},
		{"valence", "negative", "neutral"},
		{"valence", "positive", "negative"},
		{"group", "patient", "control"},
		{"eyewear", "spectacles", "no spectacles"},
		{"kind", "typical", "atypical"},
		{"male", "male", "female"},
		{"gender", "female", "male"},
		{"AU1", "1", "0"},
	} {
		targets, err := twoFaces(c.column, c.negative, c.positive).Targets(c.column, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := targets[0]; got.Positive != c.positive || got.Negative != c.negative || got.Truth[1] != Positive {
			t.Errorf("%s: %s against %s", c.column, got.Positive, got.Negative)
		}
	}
}

func TestSwappedClassKeepsBothNames(t *testing.T) {
	targets, err := twoFaces("expression", "neutral", "smiling").Targets("expression=neutral", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := targets[0]; got.Positive != "neutral" || got.Negative != "smiling" {
		t.Errorf("%s against %s", got.Positive, got.Negative)
	}
}
