package mesh

import (
	"flag"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"gaborscope/engine/data/face"
)

var londonReference = flag.String("reference", "testdata/london.csv", "the reference's points for the London set")

func TestDemoFacesMatchTheReference(t *testing.T) {
	matchReference(t, "testdata/demo", "testdata/demo.csv", 0.1)
}

func TestLondonMatchesTheReference(t *testing.T) {
	matchReference(t, shared(t, "data/london"), *londonReference, 0.5)
}

func matchReference(t *testing.T, folder, table string, mostPixels float64) {
	var finder Finder
	misses := map[string][]float64{}
	note := func(what string, miss float64) { misses[what] = append(misses[what], math.Abs(miss)) }
	for _, want := range readTable(t, table) {
		got := sureFace(t, &finder, readPhoto(t, filepath.Join(folder, want["file"])))
		note("yaw", got.Yaw-want.number(t, "yaw"))
		note("pitch", got.Pitch-want.number(t, "pitch"))
		note("roll", got.Roll-want.number(t, "roll"))
		note("size", got.Size-want.number(t, "size"))
		for i, point := range got.Points {
			n := strconv.Itoa(i)
			if want["x"+n] != "" {
				note("place", point.Flat().Distance(face.Point{X: want.number(t, "x"+n), Y: want.number(t, "y"+n)}))
				note("depth", float64(point.Z)-want.number(t, "z"+n))
			}
		}
	}
	for what, values := range misses {
		t.Logf("%s: median miss %.3f, worst %.2f", what, median(values), slices.Max(values))
		if median(values) > mostPixels || slices.Max(values) > 30*mostPixels {
			t.Errorf("%s is too far from the reference", what)
		}
	}
}
