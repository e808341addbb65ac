package eyes

import (
	"context"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo"
	"gaborscope/engine/data/face"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/picture"
)

func readPhoto(path string) (*image.Gray, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return picture.DecodeGrey(context.Background(), file)
}

// worseError is the worse eye's distance from the truth, as a share of the true eye distance.
func worseError(found, truth face.Eyes) float64 {
	return max(found.Left.Distance(truth.Left), found.Right.Distance(truth.Right)) / truth.Distance()
}

func TestSyntheticFaces(t *testing.T) {
	folder := t.TempDir()
	if err := demo.Write(t.Context(), folder, demo.Options{People: 4, Seed: 1}, parallel.Silent); err != nil {
		t.Fatal(err)
	}
	d, err := dataset.Open(t.Context(), folder, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	views, err := d.Column("view")
	if err != nil {
		t.Fatal(err)
	}
	faces, spanned := map[bool]int{}, map[bool]int{}
	for i, f := range d.Faces {
		photo, err := readPhoto(filepath.Join(folder, f.File))
		if err != nil {
			t.Fatal(err)
		}
		found, confidence := Find(t.Context(), photo)
		again, _ := Find(t.Context(), photo)
		if confidence == NotFound || worseError(found, f.Eyes) > 0.1 || again != found {
			t.Errorf("%s: found %v and then %v, want %v", f.File, found, again, f.Eyes)
		}
		turned := views.Values[i] != "front"
		faces[turned]++
		spanned[turned] += oneIf(WithSpan(photo, face.Eyes{Left: f.Eyes.Left, Right: f.Eyes.Right}).Span > 0)
	}
	if spanned[false] > 0 || 2*spanned[true] <= faces[true] {
		t.Errorf("a span was given to %d frontal faces, and to %d of %d turned ones",
			spanned[false], spanned[true], faces[true])
	}
}

func speckled(size image.Point, seed uint64) *image.Gray {
	photo, random := image.NewGray(image.Rectangle{Max: size}), rand.New(rand.NewPCG(seed, 0))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(random.IntN(256))
	}
	return photo
}

func TestPicturesOfNoFace(t *testing.T) {
	sizes := []image.Point{{1, 1}, {1, 900}, {900, 2}, {16, 16}, {17, 300}, {70, 100}, {128, 128}, {641, 479}}
	for seed, size := range sizes {
		for _, photo := range []*image.Gray{image.NewGray(image.Rectangle{Max: size}), speckled(size, uint64(seed))} {
			if found, confidence := Find(t.Context(), photo); confidence != NotFound || found.Known() {
				t.Errorf("%v: found %v", size, found)
			}
		}
	}
}

func TestACancelledSearchProposesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	photo, err := readPhoto(londonFronts(t)[0])
	if err != nil {
		t.Fatal(err)
	}
	cancel()
	for proposal := range newPyramid(photo).proposals(ctx) {
		t.Fatalf("proposed %v", proposal)
	}
}

// A window must never read outside the margin that scan gives it.
func TestReachCoversEveryPose(t *testing.T) {
	for _, p := range poses {
		for side := float64(smallestFace); side < 2*smallestFace; side += 0.7 {
			const stride = 1000
			tree := newFaceTree(side, p, stride)
			for code := range 1 << 16 {
				at := int(tree.offset(byte(code>>8), byte(code))) + (stride+1)*stride/2
				if x, y := at%stride-stride/2, at/stride-stride/2; max(x, -x, y, -y) > reach(side) {
					t.Fatalf("%v at side %.1f reads %d, %d", p, side, x, y)
				}
			}
		}
	}
}
