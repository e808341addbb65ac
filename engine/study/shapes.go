package study

import (
	"context"
	"fmt"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/mesh"
)

// Shapes returns each sample's shape as a row, less that of its neutral for delta features.
// Unless the faces were loaded with Meshes, one that has no points is an error.
func (f *Faces) Shapes(ctx context.Context, progress parallel.Progress) (matrix.Matrix, error) {
	set, err := f.Crops.WithMeshes(ctx, progress)
	if err != nil {
		return matrix.Matrix{}, err
	}
	shapeOf := func(dst []float32, row int) error {
		points := set.Mesh(row)
		if points == nil {
			return fmt.Errorf("exclude %s, or leave out shape: %s", f.Data.Faces[row].File, crops.NoMesh.Detail())
		}
		points.Shape(dst)
		return nil
	}
	x := matrix.New(f.Len(), mesh.ShapeLength)
	return x, parallel.For(ctx, f.Len(), func(sample int) error {
		row := f.Rows[sample]
		err := shapeOf(x.Row(sample), row)
		if err != nil || f.neutrals == nil {
			return err
		}
		neutral := make([]float32, mesh.ShapeLength)
		err = shapeOf(neutral, f.neutrals[row])
		f32.Sub(x.Row(sample), x.Row(sample), neutral)
		return err
	})
}
