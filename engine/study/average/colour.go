package average

import (
	"context"
	"image"
	"image/draw"
	"slices"
	"sync"

	"gaborscope/engine/vision/align"

	"gaborscope/engine/data/face"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/picture"
)

func inColour(ctx context.Context, faces *study.Faces, samples []int, frame face.Frame,
	tick func()) (image.Image, []int, error) {
	if faces.AsIs {
		frame.W, frame.H = faces.W, faces.H
	}
	mean := image.NewRGBA(image.Rect(0, 0, frame.W, frame.H))
	var mutex sync.Mutex
	var averaged []int
	sums := make([]uint32, len(mean.Pix))
	err := parallel.For(ctx, len(samples), func(i int) error {
		defer tick()
		aligned := alignedColour(faces, faces.Rows[samples[i]], frame)
		if aligned != nil {
			mutex.Lock()
			defer mutex.Unlock()
			for j, v := range aligned.Pix {
				sums[j] += uint32(v)
			}
			averaged = append(averaged, samples[i])
		}
		return nil
	})
	slices.Sort(averaged)
	count := uint32(len(averaged))
	for j, sum := range sums {
		mean.Pix[j] = uint8((sum + count/2) / max(count, 1))
	}
	return mean, averaged, err
}

// alignedColour is nil for a photo that has vanished since it was loaded.
func alignedColour(faces *study.Faces, row int, frame face.Frame) *image.RGBA {
	photo, err := crops.Photo(faces.Data, row)
	if err != nil {
		return nil
	}
	if !faces.AsIs {
		return align.Colour(photo, faces.Crops.Faces[row].Eyes, frame)
	}
	aligned := image.NewRGBA(image.Rect(0, 0, frame.W, frame.H))
	photo = picture.Shrink(photo, max(frame.W, frame.H))
	draw.Draw(aligned, aligned.Rect, photo, photo.Bounds().Min, draw.Src)
	return aligned
}
