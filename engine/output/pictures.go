package output

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/dataset"
	"gaborscope/engine/fourier"
	"gaborscope/engine/gabor"
	"gaborscope/engine/internal/lists"
	"gaborscope/engine/parallel"
	"gaborscope/engine/picture"
	"gaborscope/engine/safefile"
	"gaborscope/engine/study"
)

// stimulusRange is the standard deviations from mid-grey to white, so that all stimuli have one mean and one contrast.
const stimulusRange = 4

// SaveCrops writes the aligned faces, with a labels.csv that makes them a dataset.
func (f Folder) SaveCrops(ctx context.Context, faces *study.Faces, progress parallel.Progress) (warnings []string, err error) {
	return f.savePictures(ctx, faces, progress, func() func(int) image.Image {
		return func(sample int) image.Image { return faces.Crops.Image(faces.Rows[sample]) }
	})
}

// Choice picks filters from a bank. A nil list keeps all, and with both nil the bank acts through its S.
type Choice struct{ Scales, Orientations []int }

// SaveStimuli writes the faces filtered by the chosen filters.
func (f Folder) SaveStimuli(ctx context.Context, faces *study.Faces, bank gabor.Bank, chosen Choice, progress parallel.Progress) (warnings []string, err error) {
	gains, err := chosen.gains(ctx, bank, faces.W, faces.H)
	if err != nil {
		return nil, err
	}
	return f.savePictures(ctx, faces, progress, func() func(int) image.Image {
		reader, plan, filtered := faces.NewReader(), fourier.NewPlan(faces.W, faces.H), picture.NewPlane(faces.W, faces.H)
		return func(sample int) image.Image {
			plan.Hartley(filtered.Pix, reader.Pixels(sample))
			f32.Mul(filtered.Pix, filtered.Pix, gains.Pix)
			plan.Hartley(filtered.Pix, filtered.Pix)
			picture.Standardise(filtered.Pix)
			return filtered.Grey(-stimulusRange, stimulusRange)
		}
	})
}

// gains returns what each frequency is multiplied by, in DFT order: S, or the spectrum of the sum of the filters' even parts.
func (c Choice) gains(ctx context.Context, bank gabor.Bank, w, h int) (picture.Plane, error) {
	if c.Scales == nil && c.Orientations == nil {
		return bank.S(ctx, w, h)
	}
	viewer, impulse, sum := gabor.NewViewer(w, h), picture.NewPlane(w, h), picture.NewPlane(w, h)
	impulse.Pix[0] = 1
	scales, orientations := orAll(c.Scales, bank.Scales), orAll(c.Orientations, bank.Orientations)
	if min(slices.Min(scales), slices.Min(orientations)) < 0 || slices.Max(scales) >= bank.Scales || slices.Max(orientations) >= bank.Orientations {
		return sum, fmt.Errorf("this bank has scales 0 to %d and orientations 0 to %d", bank.Scales-1, bank.Orientations-1)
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

func (f Folder) savePictures(ctx context.Context, faces *study.Faces, progress parallel.Progress, newPainter func() func(sample int) image.Image) ([]string, error) {
	labels, taken, names := labelled(faces), safefile.Names{}, []string{dataset.ExportedLabels, dataset.AboutFile}
	for _, row := range labels.Rows {
		row[0] = taken.Next(strings.TrimSuffix(row[0], path.Ext(row[0]))) + ".png"
		names = append(names, row[0])
	}
	if err := f.Claim(names...); err != nil {
		return nil, err
	}
	d := faces.Data
	about, err := json.Marshal(dataset.About{Name: d.Name, Credit: d.Credit, Synthetic: d.Synthetic}) // the credit goes wherever the faces do
	if err = errors.Join(err, safefile.WriteBytes(filepath.Join(f.Path, dataset.AboutFile), about)); err != nil {
		return nil, err
	}
	tick := progress.Counter("Writing pictures", faces.Len())
	err = parallel.With(ctx, faces.Len(), newPainter, func(paint func(int) image.Image, sample int) error {
		defer tick()
		return safefile.Write(filepath.Join(f.Path, labels.Rows[sample][0]), func(w io.Writer) error {
			return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, paint(sample))
		})
	})
	if err != nil {
		return nil, err
	}
	return f.Earlier(names, ".png"), f.SaveTable(dataset.ExportedLabels, labels)
}
