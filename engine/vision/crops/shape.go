package crops

import (
	"image"
	"sync"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/mesh"
	"gaborscope/engine/vision/warp"
)

// standardShapes holds the canonical face in each frame that has been asked for.
// Unlike a set's mean shape it owes nothing to any test face, and a saved detector finds it again.
var standardShapes sync.Map

func standardShape(frame face.Frame) *warp.Mesh {
	made, found := standardShapes.Load(frame)
	if !found {
		canonical := mesh.Canonical()
		shape := surface(canonical.Points[:]).Moved(align.Place(canonical.Eyes(), frame).InCrop)
		made, _ = standardShapes.LoadOrStore(frame, warp.NewMesh(shape, image.Pt(frame.W, frame.H)))
	}
	return made.(*warp.Mesh)
}

// surface leaves out the irises, which move with the gaze.
func surface(points []mesh.Point) warp.Shape {
	shape := make(warp.Shape, mesh.SurfacePoints)
	for i := range shape {
		shape[i] = points[i].Flat()
	}
	return shape
}

// warped returns a face with the standard shape.
func warped(photo *image.Gray, f *mesh.Face, frame face.Frame) *image.Gray {
	return standardShape(frame).Grey(photo, surface(f.Points[:]))
}
