package published

import (
	"bytes"
	"testing"
)

// The layouts themselves are tested through dataset.Open, on whole trees.
func FuzzAnnotations(f *testing.F) {
	for _, seed := range []string{"4.0e+00 0.0e+00\n1.2e+01 3.0e+00\n", "5.0", "face, confidence, x_0\n0, 0.9, 3\n", "1 2 3 4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if code, ok := facsCode(text); ok && code == "" {
			t.Error("an empty FACS code")
		}
		if name, ok := emotionName(text); ok && name == "" {
			t.Error("an empty emotion")
		}
		rows, _ := openFaceRows(text)
		for _, row := range rows {
			if len(row.coordinates()) != 136 {
				t.Error("not 68 points")
			}
		}
		if image := squarePGM(text); image != nil && !bytes.HasPrefix(image, []byte("P5\n")) {
			t.Error("not a PGM image")
		}
	})
}
