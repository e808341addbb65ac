package datafiles

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"gaborscope/engine/numeric/raster"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
)

// stimulusRange is the standard deviations from mid-grey to white, so that all stimuli have one mean and one contrast.
const stimulusRange = 4

// SaveCrops writes the aligned faces, with a labels.csv that makes them a dataset.
func (f Folder) SaveCrops(ctx context.Context, faces *study.Faces,
	progress parallel.Progress) (warnings []string, err error) {
	return f.savePictures(ctx, faces, progress, func() func(int) image.Image {
		return func(sample int) image.Image { return faces.Crops.Image(faces.Rows[sample]) }
	})
}

// Choice picks filters from a bank. A nil list keeps all, and with both nil the bank acts through its S.
type Choice struct{ Scales, Orientations []int }

// SaveStimuli writes the faces filtered by the chosen filters.
func (f Folder) SaveStimuli(ctx context.Context, faces *study.Faces, bank gabor.Bank, chosen Choice,
	progress parallel.Progress) (warnings []string, err error) {
	gains, err := chosen.gains(ctx, bank, faces.W, faces.H)
	if err != nil {
		return nil, err
	}
	return f.savePictures(ctx, faces, progress, func() func(int) image.Image {
		reader := faces.NewReader()
		plan := fourier.NewPlan(faces.W, faces.H)
		filtered := raster.NewPlane(faces.W, faces.H)
		return func(sample int) image.Image {
			plan.Hartley(filtered.Pix, reader.Pixels(sample))
			f32.Mul(filtered.Pix, filtered.Pix, gains.Pix)
			plan.Hartley(filtered.Pix, filtered.Pix)
			raster.Standardise(filtered.Pix)
			return filtered.Grey(-stimulusRange, stimulusRange)
		}
	})
}

// gains returns what each frequency is multiplied by, in DFT order:
// S, or the spectrum of the sum of the filters' even parts.
func (c Choice) gains(ctx context.Context, bank gabor.Bank, w, h int) (raster.Plane, error) {
	if c.Scales == nil && c.Orientations == nil {
		return bank.S(ctx, w, h)
	}
	viewer := gabor.NewViewer(w, h)
	impulse, sum := raster.NewPlane(w, h), raster.NewPlane(w, h)
	impulse.Pix[0] = 1
	scales, orientations := orAll(c.Scales, bank.Scales), orAll(c.Orientations, bank.Orientations)
	within := func(places []int, n int) bool { return slices.Min(places) >= 0 && slices.Max(places) < n }
	if !within(scales, bank.Scales) || !within(orientations, bank.Orientations) {
		return sum, fmt.Errorf("this bank has scales 0 to %d and orientations 0 to %d",
			bank.Scales-1, bank.Orientations-1)
	}
	for _, scale := range scales {
		for _, orientation := range orientations {
			even, _ := viewer.Response(bank.Filter(scale, orientation), impulse)
			f32.Add(sum.Pix, sum.Pix, even.Pix)
		}
	}
	fourier.NewPlan(w, h).Hartley(sum.Pix, sum.Pix)
	return sum, nil
}

func orAll(list []int, n int) []int {
	if len(list) == 0 {
		return lists.UpTo(n)
	}
	return list
}

// painter makes a sample's picture. It serves one goroutine at a time.
type painter = func(sample int) image.Image

func (f Folder) savePictures(ctx context.Context, faces *study.Faces, progress parallel.Progress,
	newPainter func() painter) ([]string, error) {
	d := faces.Data
	labels := labelled(faces)
	about := dataset.About{Name: d.Name, Credit: d.Credit, Synthetic: d.Synthetic} // the credit goes wherever faces do
	files := []manifest.File{
		{Name: dataset.AboutFile, Fill: func(w io.Writer) error { return json.NewEncoder(w).Encode(about) }},
	}
	painters := sync.Pool{New: func() any { return newPainter() }}
	taken := safefile.Names{}
	for sample, row := range labels.Rows {
		row[0] = taken.Next(strings.TrimSuffix(row[0], path.Ext(row[0]))) + ".png"
		files = append(files, manifest.File{Name: row[0], Fill: func(w io.Writer) error {
			paint := painters.Get().(painter)
			defer painters.Put(paint)
			encoder := png.Encoder{CompressionLevel: png.BestSpeed}
			return encoder.Encode(w, paint(sample))
		}})
	}
	files = append(files, manifest.File{Name: dataset.ExportedLabels, Fill: labels.WriteCSV})
	if err := f.Write(ctx, progress, files...); err != nil {
		return nil, err
	}
	return f.Earlier(manifest.Names(files), ".png"), nil
}
