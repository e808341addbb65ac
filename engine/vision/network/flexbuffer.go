package network

import (
	"bytes"
	"encoding/binary"
	"math"
)

// flex is a value in a FlexBuffer, the form of a custom operator's options. Reading a damaged one panics.
type flex struct {
	data      []byte
	at, width int
	packed    byte // the type, and in the low two bits the width of the items that the value points to
}

func flexRoot(data []byte) flex {
	width := int(data[len(data)-1])
	return flex{data: data, at: len(data) - 2 - width, width: width, packed: data[len(data)-2]}
}

func (f flex) bits() uint64 {
	var wide [8]byte
	copy(wide[:], f.data[f.at:][:f.width])
	return binary.LittleEndian.Uint64(wide[:])
}

// int reads a whole number that is not negative.
func (f flex) int() int { return int(f.bits()) }

func (f flex) float() float64 {
	if f.width == 4 {
		return float64(math.Float32frombits(uint32(f.bits())))
	}
	return math.Float64frombits(f.bits())
}

// item returns item i of a vector or map. Its length is item -1.
func (f flex) item(i int) flex {
	width := 1 << (f.packed & 3)
	return flex{data: f.data, at: f.at - f.int() + i*width, width: width}
}

func (f flex) ints() []int {
	var values []int
	for i := range f.item(-1).int() {
		values = append(values, f.item(i).int())
	}
	return values
}

// field returns the value of a map's key.
func (f flex) field(name string) flex {
	count := f.item(-1).int()
	keys := f.item(-3)
	keyWidth := f.item(-2).int()
	for i := range count {
		key := flex{data: f.data, at: keys.at - keys.int() + i*keyWidth, width: keyWidth}
		text, _, _ := bytes.Cut(f.data[key.at-key.int():], []byte{0})
		if string(text) == name {
			value := f.item(i)
			value.packed = f.data[f.item(count).at+i]
			return value
		}
	}
	panic("no option " + name)
}
