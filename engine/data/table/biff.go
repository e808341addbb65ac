package table

import (
	"encoding/binary"
	"math"
	"unicode/utf16"
)

// An .xls workbook is a stream of BIFF8 records, as laid down in Microsoft's [MS-XLS].

type recordKind uint16

const (
	formulaRecord       recordKind = 0x0006
	endRecord           recordKind = 0x000a
	dateSystemRecord    recordKind = 0x0022
	passwordRecord      recordKind = 0x002f
	continueRecord      recordKind = 0x003c
	sheetRecord         recordKind = 0x0085
	packedNumbersRecord recordKind = 0x00bd // MulRk
	richTextRecord      recordKind = 0x00d6
	styleRecord         recordKind = 0x00e0 // XF
	mergedCellsRecord   recordKind = 0x00e5
	sharedTextsRecord   recordKind = 0x00fc // SST
	sharedTextRecord    recordKind = 0x00fd
	numberRecord        recordKind = 0x0203
	textRecord          recordKind = 0x0204
	boolOrErrorRecord   recordKind = 0x0205
	formulaTextRecord   recordKind = 0x0207
	packedNumberRecord  recordKind = 0x027e // RK
	formatRecord        recordKind = 0x041e
	beginRecord         recordKind = 0x0809
)

// record is read from front to back. Reading past its end gives zeros and sets short.
type record struct {
	kind      recordKind
	data      []byte
	continued [][]byte // the bodies of the Continue records that follow it
	short     bool
}

// nextRecord cuts a record and its continuations off the stream. It is nil if the stream is cut short.
func nextRecord(stream []byte) (r *record, rest []byte) {
	for len(stream) >= 4 {
		kind := recordKind(binary.LittleEndian.Uint16(stream))
		end := 4 + int(binary.LittleEndian.Uint16(stream[2:]))
		if end > len(stream) || r != nil && kind != continueRecord {
			break
		}
		if r == nil {
			r = &record{kind: kind, data: stream[4:end]}
		} else {
			r.continued = append(r.continued, stream[4:end])
		}
		stream = stream[end:]
	}
	return r, stream
}

func (r *record) atEnd() bool { return len(r.data) == 0 && len(r.continued) == 0 }

func (r *record) uint8() int {
	for len(r.data) == 0 {
		if len(r.continued) == 0 {
			r.short = true
			return 0
		}
		r.data = r.continued[0]
		r.continued = r.continued[1:]
	}
	value := r.data[0]
	r.data = r.data[1:]
	return int(value)
}

func (r *record) uint16() int    { return r.uint8() | r.uint8()<<8 }
func (r *record) uint32() uint32 { return uint32(r.uint16()) | uint32(r.uint16())<<16 }
func (r *record) uint64() uint64 { return uint64(r.uint32()) | uint64(r.uint32())<<32 }

func (r *record) skip(bytes int) {
	for ; bytes > 0 && !r.short; bytes-- {
		r.uint8()
	}
}

// text reads a string of so many characters, from its flags on.
func (r *record) text(length int) string {
	const wide, phonetic, rich = 1, 4, 8
	flags := r.uint8()
	trailing := 0
	if flags&rich != 0 {
		trailing += 4 * r.uint16()
	}
	if flags&phonetic != 0 {
		trailing += int(r.uint32())
	}
	var units []uint16
	for len(units) < length && !r.short {
		if len(r.data) == 0 {
			flags = r.uint8() // each continuation says anew how wide its characters are
		}
		unit := r.uint8()
		if flags&wide != 0 {
			unit |= r.uint8() << 8
		}
		units = append(units, uint16(unit))
	}
	r.skip(trailing)
	return string(utf16.Decode(units))
}

// packedNumber reads an RK number: 30 bits of a signed integer or of a float's top, perhaps in hundredths.
func (r *record) packedNumber() float64 {
	const hundredths, integer = 1, 2
	bits := r.uint32()
	value := math.Float64frombits(uint64(bits&^3) << 32)
	if bits&integer != 0 {
		value = float64(int32(bits) >> 2)
	}
	if bits&hundredths != 0 {
		value /= 100
	}
	return value
}
