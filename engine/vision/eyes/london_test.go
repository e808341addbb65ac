package eyes

import (
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gaborscope/engine/vision/align"

	"gaborscope/engine/data/face"
	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/sys/parallel"
)

var everyone = flag.Bool("everyone", false, "measure on all of the London set, not on a few people")

const london = "../../../../shared/data/london"

func londonFronts(t *testing.T) []string {
	fronts, _ := filepath.Glob(london + "/neutral_front/*.jpg")
	if len(fronts) == 0 {
		t.Skip("the London set is not beside the repository")
	}
	return fronts
}

func markedEyes(front string) (face.Eyes, error) {
	text, err := os.ReadFile(strings.TrimSuffix(front, "jpg") + "tem")
	if err != nil {
		return face.Eyes{}, err
	}
	pupils, err := pointfile.Points(strings.Fields(string(text))[1:5])
	return pointfile.FromPoints(pupils).Eyes, err
}

// variants returns a frontal photo as it is and as it might have been taken, each with its true eyes.
func variants(photo *image.Gray, truth face.Eyes, visit func(name string, photo *image.Gray, truth face.Eyes)) {
	side := photo.Rect.Dx()
	moved := func(name string, by face.Eyes, f face.Frame) {
		p := align.Place(by, f)
		visit(name, align.Grey(photo, by, f), face.Eyes{Left: p.InCrop(truth.Left), Right: p.InCrop(truth.Right)})
	}
	// Aligning by a line through the middle turns and scales the whole photo.
	whole := func(name string, degrees float64, drawnSide, frameSide int) {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		middle := float64(side-1) / 2
		line := face.Eyes{Left: face.Point{X: middle - cos, Y: middle - sin},
			Right: face.Point{X: middle + cos, Y: middle + sin}}
		moved(name, line, face.Frame{W: frameSide, H: frameSide,
			EyeDistance: 2 * float64(drawnSide) / float64(side), EyeRow: float64(frameSide-1) / 2})
	}
	visit("as published", photo, truth)
	whole("tilted 25 degrees one way", 25, side, side)
	whole("tilted 25 degrees the other", -25, side, side)
	whole("shrunk to 150 pixels", 0, 150, 150)
	whole("a small face in a large photo", 0, 150, 600)
	moved("cropped to 70 x 100", truth, face.DetectionFrame())
}

// tally gathers a measure for each kind of photo, apart for the people that the finder was tuned on and the others.
type tally struct {
	sync.Mutex
	halves [2]map[string][]float64
}

func (t *tally) add(person int, kind string, value float64) {
	t.Lock()
	defer t.Unlock()
	t.halves[person%2][kind] = append(t.halves[person%2][kind], value)
}

func (t *tally) check(test *testing.T, kind string, limit, leastShare, mostMedian float64) {
	all := slices.Concat(t.halves[0][kind], t.halves[1][kind])
	within := func(values []float64) int {
		slices.Sort(values)
		n, _ := slices.BinarySearch(values, limit)
		return n
	}
	good := within(all)
	report := fmt.Sprintf("%s: tuning half %d of %d, other half %d of %d, median %.3f", kind,
		within(t.halves[0][kind]), len(t.halves[0][kind]),
		within(t.halves[1][kind]), len(t.halves[1][kind]), all[len(all)/2])
	test.Log(report)
	if float64(good) < leastShare*float64(len(all)) || all[len(all)/2] > mostMedian {
		test.Errorf("%s falls short", kind)
	}
}

func TestLondon(t *testing.T) {
	fronts := londonFronts(t)
	results := tally{halves: [2]map[string][]float64{{}, {}}}
	err := parallel.For(t.Context(), len(fronts), func(person int) error {
		if !*everyone && person%8 != 5 {
			return nil
		}
		truth, err := markedEyes(fronts[person])
		if err != nil {
			return err
		}
		photos, _ := filepath.Glob(london + "/*/" + filepath.Base(fronts[person])[:3] + "_*.jpg")
		for _, path := range photos {
			photo, err := readPhoto(path)
			if err != nil {
				return err
			}
			switch {
			case path == fronts[person]:
				variants(photo, truth, func(name string, photo *image.Gray, truth face.Eyes) {
					found, _ := Find(t.Context(), photo)
					results.add(person, name, worseError(found, truth))
				})
				results.add(person, "given no span", WithSpan(photo, truth).Span)
			case strings.Contains(path, "3quarter"):
				found, confidence := Find(t.Context(), photo)
				results.add(person, "three-quarter found", float64(oneIf(confidence == NotFound)))
				results.add(person, "three-quarter scale", math.Abs(found.Size()/truth.Distance()-1))
			case strings.Contains(path, "profile"):
				_, confidence := Find(t.Context(), photo)
				results.add(person, "profile flagged", float64(confidence))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []string{"as published", "tilted 25 degrees one way", "tilted 25 degrees the other",
		"shrunk to 150 pixels"} {
		results.check(t, kind, 0.1, 0.99, 0.03)
	}
	results.check(t, "a small face in a large photo", 0.1, 0.97, 0.03)
	results.check(t, "cropped to 70 x 100", 0.1, 0.97, 0.03)
	results.check(t, "given no span", 1, 0.97, 0)
	results.check(t, "three-quarter found", 1, 0.95, 0)
	results.check(t, "three-quarter scale", 0.2, 0.9, 0.07)
	results.check(t, "profile flagged", 1, 0.9, 0)
}
