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

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
)

// SaveCrops writes the aligned faces, with a labels.csv that makes them a dataset.
func (f Folder) SaveCrops(ctx context.Context, faces *study.Faces, progress parallel.Progress) ([]string, error) {
	crop := func(sample int) (image.Image, error) { return faces.Crops.Image(faces.Rows[sample]), nil }
	return f.savePictures(ctx, faces, crop, progress)
}

// painter makes a sample's picture, on any goroutine. Its failure leaves out that one picture.
type painter func(sample int) (image.Image, error)

// picturesAtOnce bounds the memory that pictures take while they wait to be written.
const picturesAtOnce = 64

func (f Folder) savePictures(ctx context.Context, faces *study.Faces, paint painter,
	progress parallel.Progress) (warnings []string, err error) {
	labels := labelled(faces)
	taken := safefile.Names{}
	for _, row := range labels.Rows {
		row[0] = taken.Next(strings.TrimSuffix(row[0], path.Ext(row[0]))) + ".png"
	}
	names := labels.Column(0)
	if err := f.Check(slices.Concat(names, []string{dataset.AboutFile, dataset.ExportedLabels})...); err != nil {
		return nil, err
	}
	d := faces.Data // the credit goes wherever the faces do
	about := dataset.About{Name: d.Name, Credit: d.Credit, Synthetic: d.Synthetic}
	writeAbout := func(w io.Writer) error { return json.NewEncoder(w).Encode(about) }
	if err := f.Save(dataset.AboutFile, writeAbout); err != nil {
		return nil, err
	}
	failures, err := f.writePictures(ctx, names, paint, progress)
	if err != nil {
		return nil, err
	}
	for sample, failure := range slices.Backward(failures) {
		if failure != nil {
			warnings = append(warnings, fmt.Sprintf("Left out %s: %v.", faces.Files[sample], failure))
			labels.Rows = slices.Delete(labels.Rows, sample, sample+1)
		}
	}
	warnings = append(warnings, f.Earlier(labels.Column(0), ".png")...)
	return warnings, f.SaveTable(dataset.ExportedLabels, labels)
}

// writePictures returns, for each sample, why it has no picture.
func (f Folder) writePictures(ctx context.Context, names []string, paint painter,
	progress parallel.Progress) (failures []error, err error) {
	failures = make([]error, len(names))
	tick := progress.Counter("Writing pictures", len(names))
	perBatch := max(picturesAtOnce, len(names)/100) // each batch rewrites the folder's list
	for batch := range slices.Chunk(lists.UpTo(len(names)), perBatch) {
		files := make([]manifest.File, len(batch))
		err := parallel.For(ctx, len(batch), func(i int) error {
			defer tick()
			sample := batch[i]
			picture, failure := paint(sample)
			failures[sample] = failure
			if failure == nil {
				files[i] = pngFile(names[sample], picture)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		files = slices.DeleteFunc(files, func(file manifest.File) bool { return file.Fill == nil })
		if err := f.Write(ctx, parallel.Silent, files...); err != nil {
			return nil, err
		}
	}
	return failures, nil
}

func pngFile(name string, picture image.Image) manifest.File {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return manifest.File{Name: name, Fill: func(w io.Writer) error { return encoder.Encode(w, picture) }}
}
