package marks

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"gaborscope/engine/study"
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

// mostDifferingBits are those of a copy. The fingerprints of different London people differ in 41 or more.
const mostDifferingBits = 34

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
	var err error
	r.Entries, err = r.entriesOf(ctx, faces, false)
	return r, err
}

// Whole reports whether a register that was read from a file can be used.
func (r *Register) Whole() bool {
	return len(r.Average) == copies.WaveCount && len(r.Entries)%entrySize == 0
}

func entryAt(entries []byte, place int) entry { return entries[place*entrySize:][:entrySize] }

func (r *Register) entriesOf(ctx context.Context, faces *study.Faces, mirrored bool) ([]byte, error) {
	entries := make([]byte, faces.Len()*entrySize)
	newWriter := func() func(sample int) {
		finder := copies.NewWaves(image.Pt(faces.W, faces.H))
		pixels := make([]float32, faces.W*faces.H)
		waves := make([]float32, copies.WaveCount)
		return func(sample int) {
			faces.Crops.Normalised(pixels, faces.Rows[sample])
			finder.Find(waves, pixels)
			if mirrored {
				copies.MirrorWaves(waves)
			}
			r.write(entryAt(entries, sample), faces, sample, waves)
		}
	}
	return entries, parallel.With(ctx, faces.Len(), newWriter, func(write func(int), sample int) error {
		write(sample)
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
	var entries [][]byte
	for _, sample := range samples {
		entries = append(entries, entryAt(r.Entries, sample))
	}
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
	entries, err := r.entriesOf(ctx, faces, false)
	if err != nil {
		return nil, err
	}
	mirrored, err := r.entriesOf(ctx, faces, true)
	if err != nil {
		return nil, err
	}
	known := map[Mark]bool{}
	var prints []words
	for e := range slices.Chunk(r.Entries, entrySize) {
		known[entry(e).id()] = true
		known[entry(e).photo()] = true
		prints = append(prints, wordsOf(entry(e).fingerprint()))
	}
	delete(known, Mark{})
	traces := make([]Trace, faces.Len())
	return traces, parallel.For(ctx, len(traces), func(sample int) error {
		e := entryAt(entries, sample)
		switch {
		case known[e.photo()]:
			traces[sample] = SamePhoto
		case e.isNearAny(prints) || entryAt(mirrored, sample).isNearAny(prints):
			traces[sample] = NearCopy
		case known[e.id()]:
			traces[sample] = SameID
		}
		return nil
	})
}

// words are a fingerprint in the form that is quickest to compare.
type words [printSize / 8]uint64

func wordsOf(fingerprint []byte) (w words) {
	for i := range w {
		w[i] = binary.LittleEndian.Uint64(fingerprint[8*i:])
	}
	return w
}

func (e entry) isNearAny(others []words) bool {
	w := wordsOf(e.fingerprint())
	for i := range others {
		differing := 0
		for k := range w {
			differing += bits.OnesCount64(w[k] ^ others[i][k])
		}
		if differing <= mostDifferingBits {
			return true
		}
	}
	return false
}
