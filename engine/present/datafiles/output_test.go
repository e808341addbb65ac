package datafiles

import (
	"errors"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"gaborscope/engine/numeric/raster"

	"gonum.org/v1/gonum/stat"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func someFaces(t *testing.T) *study.Faces {
	demotest.Home(t)
	d, err := dataset.Open(t.Context(), demotest.Folder(t, 2), dataset.Options{})
	must(t, err)
	frame := face.Frame{W: 35, H: 50, EyeDistance: 19, EyeRow: 16}
	faces, err := study.Load(t.Context(), d, study.Selection{Frame: frame}, parallel.Silent)
	must(t, err)
	return faces
}

func firstFace(faces *study.Faces) raster.Plane {
	return raster.Plane{W: faces.W, H: faces.H, Pix: slices.Clone(faces.NewReader().Pixels(0))}
}

func TestOutputKeepsClearOfTheData(t *testing.T) {
	faces := someFaces(t)
	d := faces.Data
	photos, link := filepath.Dir(filepath.Join(d.Root, d.Faces[0].File)), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(photos, link))
	for _, folder := range []string{d.Root, photos, link} {
		if _, err := Open(d, folder); !errors.Is(err, ErrAmongData) {
			t.Errorf("%s gave %v", folder, err)
		}
	}
	for range 2 {
		near, err := OpenNear(d, d.Root)
		must(t, err)
		_, err = near.SaveCrops(t.Context(), faces, parallel.Silent)
		must(t, err)
	}
	again, err := dataset.Open(t.Context(), d.Root, dataset.Options{})
	must(t, err)
	if again.Stamp() != d.Stamp() {
		t.Error("the output became part of the dataset")
	}
	sheet := filepath.Join(t.TempDir(), "faces.csv")
	must(t, d.Table().Save(sheet))
	beside, err := Open(d, filepath.Dir(sheet))
	must(t, err)
	if beside.SaveTable("faces.csv", d.Table()) == nil {
		t.Error("the user's table was written over")
	}
}

func TestEnergyIsTheMeanSquaredResponse(t *testing.T) {
	faces, bank := someFaces(t), gabor.NewBank(gabor.Gabor, 3, 5)
	energies, err := Energy(t.Context(), faces, bank, parallel.Silent)
	must(t, err)
	row := energies.Rows[0][len(energies.Header)-bank.Len():]
	for k, filter := range bank.Filters() {
		re, im := gabor.NewViewer(faces.W, faces.H).Response(filter, firstFace(faces))
		want := 0.0
		for i := range re.Pix {
			want += float64(re.Pix[i]*re.Pix[i]+im.Pix[i]*im.Pix[i]) / float64(len(re.Pix))
		}
		got, _ := strconv.ParseFloat(row[k], 64)
		if math.Abs(got/want-1) > 1e-3 {
			t.Errorf("filter %d: %g, want %g", k, got, want)
		}
	}
}

func TestStimulusIsTheEvenResponse(t *testing.T) {
	faces, bank := someFaces(t), gabor.NewBank(gabor.Gabor, 8, 8)
	folder, err := Open(faces.Data, t.TempDir())
	must(t, err)
	_, err = folder.SaveStimuli(t.Context(), faces, bank, Choice{[]int{4}, []int{3}}, parallel.Silent)
	must(t, err)
	written, err := dataset.Open(t.Context(), folder.Path, dataset.Options{})
	must(t, err)
	if len(written.Faces) != faces.Len() || written.People() != 2 || written.Credit != faces.Credit {
		t.Fatalf("%d stimuli of %d people", len(written.Faces), written.People())
	}
	file, err := os.Open(filepath.Join(folder.Path, written.Faces[0].File))
	must(t, err)
	img, err := png.Decode(file)
	must(t, errors.Join(err, file.Close()))
	even, _ := gabor.NewViewer(faces.W, faces.H).Response(bank.Filter(4, 3), firstFace(faces))
	var got, want []float64
	for i, value := range even.Pix {
		grey, _, _, _ := img.At(i%faces.W, i/faces.W).RGBA()
		got, want = append(got, float64(grey)), append(want, float64(value))
	}
	r := stat.Correlation(got, want, nil)
	if !(r > 0.99) {
		t.Errorf("correlation %g", r)
	}
}
