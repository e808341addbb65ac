package cache

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// pack is the content of one file: the length of its entries, the entries, and then their values.
// An entry is a key, its value's length, and a checksum of the key and the value.
type pack struct{ entries, values []byte }

const (
	entrySize = len(Key{}) + 8
	maxValue  = 4 << 20
)

var order = binary.LittleEndian

func checksum(key Key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, value)
}

func (p *pack) add(key Key, value []byte) {
	p.entries = append(p.entries, key[:]...)
	p.entries = order.AppendUint32(p.entries, uint32(len(value)))
	p.entries = order.AppendUint32(p.entries, checksum(key, value))
	p.values = append(p.values, value...)
}

func (p *pack) writeTo(w io.Writer) error {
	for _, part := range [][]byte{order.AppendUint32(nil, uint32(len(p.entries))), p.entries, p.values} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

type packFile struct {
	path string
	used sync.Once
}

// place is where a value lies.
type place struct {
	file        *packFile
	key         Key
	offset      int64
	length, sum uint32
}

// index notes the places of a pack's values without reading them.
func (c *Cache) index(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	var length uint32
	err = binary.Read(file, order, &length)
	if err != nil || length > maxValue {
		return
	}
	entries := make([]byte, length)
	if _, err := io.ReadFull(file, entries); err != nil {
		return
	}
	p := place{file: &packFile{path: path}, offset: 4 + int64(length)}
	for ; len(entries) >= entrySize; entries = entries[entrySize:] {
		p.key = Key(entries)
		p.length = order.Uint32(entries[entrySize-8:])
		p.sum = order.Uint32(entries[entrySize-4:])
		if p.length > maxValue {
			return
		}
		c.places[p.key] = append(c.places[p.key], p)
		p.offset += int64(p.length)
	}
}

func (p place) read(buffer []byte) []byte {
	file, err := os.Open(p.file.path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	value := slices.Grow(buffer[:0], int(p.length))[:p.length]
	if _, err := file.ReadAt(value, p.offset); err != nil || checksum(p.key, value) != p.sum {
		return nil
	}
	p.file.used.Do(func() { _ = os.Chtimes(p.file.path, time.Time{}, time.Now()) }) // for trim
	return value
}
