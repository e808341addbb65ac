package mesh

import (
	"flag"
	"image"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/face"
	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/vision/picture"
)

var everyone = flag.Bool("everyone", false, "measure on all the real photos, not on a few people")

// goal is a kind of photo, and the share of them that must come out right in every group of people.
type goal struct {
	name  string
	share float64
}

var (
	frontsPlaced  = goal{"fronts within 5%", 1}
	tiltedPlaced  = goal{"fronts tilted 45 degrees within 5%", 1}
	smallPlaced   = goal{"eyes 20 pixels apart in a frame of 600, within 10%", 0.9}
	refitsPlaced  = goal{"refits from eyes 20% off, within 5%", 0.98}
	turnedKept    = goal{"three-quarter views kept", 0.99}
	profilesAside = goal{"profiles set aside", 0.98}
	profilesNamed = goal{"profiles called profiles", 0.9}
	mirroredKept  = goal{"mirrored three-quarter views kept", 0.97}
	mirroredAside = goal{"mirrored profiles set aside", 0.97}
)

type count struct{ right, all int }

// tally counts by goal and by group.
type tally map[goal]map[string]count

func (t tally) add(g goal, group string, right bool) {
	if t[g] == nil {
		t[g] = map[string]count{}
	}
	for _, name := range []string{group, "all"} {
		c := t[g][name]
		c.all++
		if right {
			c.right++
		}
		t[g][name] = c
	}
}

func markedEyes(t *testing.T, front string) face.Eyes {
	text := readFile(t, strings.TrimSuffix(front, "jpg")+"tem")
	pupils, err := pointfile.Points(strings.Fields(string(text))[1:5])
	if err != nil {
		t.Fatal(err)
	}
	return face.Eyes{Left: pupils[0], Right: pupils[1]}.Ordered()
}

func mirrored(img image.Image) image.Image {
	flipped := picture.RGBA(img, img.Bounds())
	for row := range slices.Chunk(flipped.Pix, flipped.Stride) {
		slices.Reverse(row)
		for pixel := range slices.Chunk(row, 4) {
			slices.Reverse(pixel)
		}
	}
	return flipped
}

func TestLondon(t *testing.T) {
	london := shared(t, "data/london")
	var finder Finder
	results := tally{}
	var sizeChanges []float64
	for i, person := range readTable(t, filepath.Join(london, "london_faces_info.csv")) {
		if !*everyone && i%16 != 5 {
			continue
		}
		add := func(g goal, right bool) { results.add(g, person["face_eth"], right) }
		kept := func(img image.Image) (Face, bool) {
			faces := finder.Find(img)
			if len(faces) == 0 {
				return Face{}, false
			}
			return faces[0], faces[0].Verdict == Sure
		}
		front := filepath.Join(london, "neutral_front", person["face_id"]+"_03.jpg")
		frontSize := measureFront(t, &finder, front, add)
		photos, _ := filepath.Glob(filepath.Join(london, "*_*_*", person["face_id"]+"_*.jpg"))
		for _, path := range photos {
			img := readPhoto(t, path)
			found, sure := kept(img)
			_, mirrorSure := kept(mirrored(img))
			if strings.Contains(path, "profile") {
				add(profilesAside, !sure)
				add(profilesNamed, found.Verdict == Profile)
				add(mirroredAside, !mirrorSure)
				continue
			}
			add(turnedKept, sure)
			add(mirroredKept, mirrorSure)
			sizeChanges = append(sizeChanges, math.Abs(found.Size/frontSize-1))
		}
	}
	for g, groups := range results {
		for _, group := range slices.Sorted(maps.Keys(groups)) {
			c := groups[group]
			t.Logf("%s, %s: %d of %d", g.name, group, c.right, c.all)
			if float64(c.right) < g.share*float64(c.all) {
				t.Errorf("%s falls short for %s", g.name, group)
			}
		}
	}
	t.Logf("a turn changes the size by %.3f at the median", median(sizeChanges))
	if median(sizeChanges) > 0.05 {
		t.Error("the size depends on the pose")
	}
}

// measureFront tries a frontal photo as it is and as it might have been taken, and returns the face's size.
func measureFront(t *testing.T, finder *Finder, path string, add func(goal, bool)) float64 {
	img := readPhoto(t, path)
	truth := markedEyes(t, path)
	within := func(s staging, limit float64) bool {
		faces := finder.Find(s.photo(img))
		return len(faces) > 0 && faces[0].Verdict == Sure && worseError(faces[0].Eyes(), s.eyes(img, truth)) < limit
	}
	found := sureFace(t, finder, img)
	add(frontsPlaced, worseError(found.Eyes(), truth) < 0.05)
	add(tiltedPlaced, within(centred(img.Bounds().Dx(), 1, 45), 0.05))
	add(tiltedPlaced, within(centred(img.Bounds().Dx(), 1, -45), 0.05))
	add(smallPlaced, within(centred(600, 20/truth.Distance(), 0), 0.1))
	careless := truth
	careless.Left.Y += 0.2 * truth.Distance()
	careless.Right.X -= 0.2 * truth.Distance()
	refitted, ok := finder.Refit(img, careless)
	add(refitsPlaced, ok && worseError(refitted.Eyes(), truth) < 0.05)
	return found.Size
}

// ORL's photos are small, grey and tightly cropped, and many show glasses.
func TestTightGreyCrops(t *testing.T) {
	photos, _ := filepath.Glob(shared(t, "data/orl") + "/*/*.pgm")
	var finder Finder
	for i, path := range photos {
		if !*everyone && i%10 != 0 {
			continue
		}
		found := sureFace(t, &finder, readPhoto(t, path))
		eyes := found.Eyes()
		if eyes.Distance() < 24 || eyes.Distance() > 46 || math.Abs(eyes.Middle().Y-52) > 18 {
			t.Errorf("%s has eyes at %v", path, eyes)
		}
	}
}

func TestBystander(t *testing.T) {
	folder := shared(t, "cases/two_faces")
	var finder Finder
	for name, want := range map[string]int{"ann.jpg": 1, "bob.jpg": 1, "cat.jpg": 2} {
		faces := finder.Find(readPhoto(t, filepath.Join(folder, name)))
		if len(faces) != want || faces[want-1].Verdict != Sure || faces[0].Size < faces[want-1].Size {
			t.Errorf("%s has %d faces, want %d sure ones with the larger first", name, len(faces), want)
		}
	}
}

func TestNothingIsSureInSkin(t *testing.T) {
	fronts, _ := filepath.Glob(shared(t, "data/london") + "/neutral_front/*.jpg")
	var finder Finder
	for i, path := range fronts {
		if !*everyone && i%16 != 5 {
			continue
		}
		img := readPhoto(t, path)
		found := sureFace(t, &finder, img)
		const forehead, cheek, chin = 151, 50, 199
		for _, place := range []int{forehead, cheek, chin} {
			centre := image.Pt(int(found.Points[place].X), int(found.Points[place].Y))
			patch := image.Rectangle{Min: centre, Max: centre}.Inset(-int(found.Size / 3))
			faces := finder.Find(picture.RGBA(img, patch))
			if len(faces) > 0 && faces[0].Verdict == Sure {
				t.Errorf("%s has a sure face around point %d", path, place)
			}
		}
	}
}

func BenchmarkLondon(b *testing.B) {
	photos, _ := filepath.Glob(shared(b, "data/london") + "/*/*.jpg")
	var finder Finder
	for i := 0; b.Loop(); i++ {
		finder.Find(readPhoto(b, photos[i*37%len(photos)]))
	}
}
