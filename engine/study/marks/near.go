package marks

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/copies"
)

// Strangers who share a view or a light share many bits, so no count of bits alone tells a copy.
// A copy differs only where its waves are close to the average, and is far nearer to its photo than to anyone else's.
const (
	mostDifferingBits = 48    // of a copy, which spares most faces the closer look
	sureGap           = 0.008 // less than was seen between any strangers, even the demo's
	mostOfRivalGap    = 0.2   // a copy's gap, as a share of that to the nearest other person
	twinBits          = 16    // within which two entries may be one photo under two IDs
	chanceGap         = 0.5
)

// words are a fingerprint in the form that is quickest to compare.
type words [printSize / 8]uint64

func wordsOf(fingerprint []byte) (w words) {
	for i := range w {
		w[i] = binary.LittleEndian.Uint64(fingerprint[8*i:])
	}
	return w
}

func (w *words) bitsFrom(other *words) (differing int) {
	for i := range w {
		differing += bits.OnesCount64(w[i] ^ other[i])
	}
	return differing
}

// lineUp is a register's entries, ready to be compared with new faces.
type lineUp struct {
	*Register
	entries []entry
	prints  []words
}

func (r *Register) lineUp() lineUp {
	entries := slices.Collect(slices.Chunk(entry(r.Entries), entrySize))
	return lineUp{r, entries, lists.Map(entries, func(e entry) words { return wordsOf(e.fingerprint()) })}
}

// hasCopy reports whether a face with these waves is a near copy of an entry, as it is or mirrored. It changes them.
func (l lineUp) hasCopy(waves []float32) bool {
	if l.hasUnmirroredCopy(waves) {
		return true
	}
	copies.MirrorWaves(waves)
	return l.hasUnmirroredCopy(waves)
}

func (l lineUp) hasUnmirroredCopy(waves []float32) bool {
	own := make(entry, entrySize)
	l.writeFingerprint(own, waves)
	ownPrint := wordsOf(own.fingerprint())
	isNear := func(other words) bool { return ownPrint.bitsFrom(&other) <= mostDifferingBits }
	if !slices.ContainsFunc(l.prints, isNear) {
		return false
	}
	gaps := l.gapsFrom(own, waves)
	nearest := slices.Index(gaps, slices.Min(gaps))
	standsOut := gaps[nearest] <= max(sureGap, mostOfRivalGap*l.rivalGap(gaps, nearest))
	return standsOut && isNear(l.prints[nearest])
}

// gapsFrom gives for each entry the share of a face's bits that differ. A bit weighs as much as its wave stands off
// the average, times its frequency, since a face's waves weaken by about that.
func (l lineUp) gapsFrom(own entry, waves []float32) []float32 {
	var weights [printSize][256]float32 // of each byte, by the bits that differ in it
	total := float32(math.SmallestNonzeroFloat32)
	for i, wave := range waves {
		weight := float32(copies.WaveFrequency(i) * math.Abs(float64(wave-l.Average[i])))
		total += weight
		bit := 1 << (i % 8)
		for lower := range bit {
			weights[i/8][bit|lower] = weights[i/8][lower] + weight
		}
	}
	ownPrint := own.fingerprint()
	return lists.Map(l.entries, func(e entry) (gap float32) {
		for i, other := range e.fingerprint() {
			gap += weights[i][other^ownPrint[i]]
		}
		return gap / total
	})
}

// rivalGap is the least gap to anyone but the nearest entry's person.
func (l lineUp) rivalGap(gaps []float32, nearest int) float32 {
	id := l.entries[nearest].id()
	least := float32(chanceGap)
	for i, e := range l.entries {
		isSamePerson := id != Mark{} && e.id() == id
		if gaps[i] < least && !isSamePerson && l.prints[i].bitsFrom(&l.prints[nearest]) > twinBits {
			least = gaps[i]
		}
	}
	return least
}
