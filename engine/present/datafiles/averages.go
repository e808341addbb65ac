package datafiles

import (
	"context"
	"encoding/json"
	"errors"
	"image/png"
	"io"
	"path"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
)

// SaveAverages writes each group's sharp average as a bare picture, with its points in a .tem file beside it.
// The subfolder may be empty.
func (f Folder) SaveAverages(ctx context.Context, r *average.Result, subfolder string,
	progress parallel.Progress) error {
	if !r.HasSharp() {
		return errors.New("no photo could be averaged in colour")
	}
	about := dataset.About{Name: f.data.Name + " averages", Credit: f.data.Credit, Synthetic: f.data.Synthetic}
	files := []manifest.File{{
		Name: path.Join(subfolder, dataset.AboutFile), // a bare picture has no room for the credit
		Fill: func(w io.Writer) error { return json.NewEncoder(w).Encode(about) },
	}}
	taken := safefile.Names{}
	for _, g := range r.Groups {
		if g.Sharp.Picture == nil {
			continue
		}
		stem := path.Join(subfolder, taken.Next(g.Name))
		encode := func(w io.Writer) error { return png.Encode(w, g.Sharp.Picture) }
		files = append(files, manifest.File{Name: stem + ".png", Fill: encode})
		if r.Scheme.Basis != average.AsTheyAre {
			files = append(files, manifest.File{Name: stem + ".tem", Fill: r.Template(g.Sharp).Write})
		}
	}
	return f.Write(ctx, progress, files...)
}
