package marks

import (
	"bytes"
	"context"
	"image"
	"slices"

	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/store"
	"gaborscope/engine/vision/copies"
)

// An entry is a face's two marks and its fingerprint: a bit for each of its coarsest waves,
// which is set where the wave is above the average face's.
const (
	markSize  = len(Mark{})
	printSize = copies.WaveCount / 8
	entrySize = 2*markSize + printSize
)

type entry []byte

func (e entry) id() Mark            { return Mark(e) }
func (e entry) photo() Mark         { return Mark(e[markSize:]) }
func (e entry) fingerprint() []byte { return e[2*markSize:] }

// Register records some faces. It is never changed once made.
type Register struct {
	Average store.Floats `json:"average"` // the waves of the average face
	Entries []byte       `json:"entries"` // end to end
}

// NewRegister records every sample, in order, given the average of the normalised faces.
func NewRegister(ctx context.Context, faces *study.Faces, average []float32) (*Register, error) {
	r := &Register{Average: make([]float32, copies.WaveCount)}
	copies.NewWaves(image.Pt(faces.W, faces.H)).Find(r.Average, average)
	r.Entries = make([]byte, faces.Len()*entrySize)
	return r, eachWaves(ctx, faces, func(sample int, waves []float32) {
		r.write(entryAt(r.Entries, sample), faces, sample, waves)
	})
}

// Whole reports whether a register that was read from a file can be used.
func (r *Register) Whole() bool {
	return len(r.Average) == copies.WaveCount && len(r.Entries)%entrySize == 0
}

func entryAt(entries []byte, place int) entry { return entries[place*entrySize:][:entrySize] }

// eachWaves calls use, on every core, with waves that it may change.
func eachWaves(ctx context.Context, faces *study.Faces, use func(sample int, waves []float32)) error {
	newWorker := func() func(sample int) {
		finder := copies.NewWaves(image.Pt(faces.W, faces.H))
		pixels := make([]float32, faces.W*faces.H)
		waves := make([]float32, copies.WaveCount)
		return func(sample int) {
			faces.Crops.Normalised(pixels, faces.Rows[sample])
			finder.Find(waves, pixels)
			use(sample, waves)
		}
	}
	return parallel.With(ctx, faces.Len(), newWorker, func(work func(int), sample int) error {
		work(sample)
		return nil
	})
}

func (r *Register) write(e entry, faces *study.Faces, sample int, waves []float32) {
	if !faces.Data.Faces[faces.Rows[sample]].Anonymous { // or its ID is only the name of its file
		id := OfID(faces, sample)
		copy(e, id[:])
	}
	photo := OfPhoto(faces, sample)
	copy(e[markSize:], photo[:])
	r.writeFingerprint(e, waves)
}

func (r *Register) writeFingerprint(e entry, waves []float32) {
	for i := 1; i < len(waves); i++ { // the first is the mean, which is zero
		var isAbove byte
		if waves[i] > r.Average[i] {
			isAbove = 1
		}
		e.fingerprint()[i/8] |= isAbove << (i % 8)
	}
}

// Subset returns the register of some samples, in an order that says nothing about them.
func (r *Register) Subset(samples []int) *Register {
	entries := lists.Map(samples, func(sample int) []byte { return entryAt(r.Entries, sample) })
	slices.SortFunc(entries, bytes.Compare)
	return &Register{Average: r.Average, Entries: slices.Concat(entries...)}
}

// Trace is the sign by which a face is known again.
type Trace int

// The traces, from the weakest.
const (
	NoTrace   Trace = iota
	SameID          // which another person may have too
	NearCopy        // the photo resized, mirrored or saved again, or one that is all but the same
	SamePhoto       // pixel for pixel
)

// Find returns the strongest trace of each sample. The faces must be cropped as the register's own were.
func (r *Register) Find(ctx context.Context, faces *study.Faces) ([]Trace, error) {
	known := map[Mark]bool{}
	trained := r.lineUp()
	for _, e := range trained.entries {
		known[e.id()] = true
		known[e.photo()] = true
	}
	delete(known, Mark{})
	traces := make([]Trace, faces.Len())
	return traces, eachWaves(ctx, faces, func(sample int, waves []float32) {
		e := make(entry, entrySize)
		r.write(e, faces, sample, waves)
		switch {
		case known[e.photo()]:
			traces[sample] = SamePhoto
		case trained.hasCopy(waves):
			traces[sample] = NearCopy
		case known[e.id()]:
			traces[sample] = SameID
		}
	})
}
