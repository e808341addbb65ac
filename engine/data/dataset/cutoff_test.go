package dataset

import "testing"

func TestCutoffDigits(t *testing.T) {
	for median, want := range map[float64]string{
		27: "27", 1990.5: "1990.5", 3.142857: "3.14", -12.3456: "-12.35", 0.00012345: "0.000123", 0: "0",
	} {
		got := Cutoff{Median: median}.String()
		if got != want {
			t.Errorf("%g is written %s, want %s", median, got, want)
		}
	}
}
