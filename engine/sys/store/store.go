package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"gaborscope/engine/sys/safefile"
)

// MaxBytes is the largest file that is read.
const MaxBytes = 1 << 30

// ErrDamaged marks a file that cannot be what was written.
var ErrDamaged = errors.New("is damaged")

// ErrNewer marks a file of a later version than this program knows.
var ErrNewer = errors.New("from a newer Gaborscope; install that version or a later one to open it")

// Format is one kind of stored file, holding a T.
type Format[T any] struct {
	Kind    string // as the user would call it: "project", "detector"
	Version int
	// Defaults, if set, is the value that a file is decoded over, so that a newer setting has its default.
	Defaults func() T
	// Migrate, if set, decodes the content of an earlier version in place of json.Unmarshal.
	Migrate func(version int, content []byte, value *T) error
}

type envelope struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Checksum uint32          `json:"crc32"`
	Content  json.RawMessage `json:"content"`
}

func (f Format[T]) name() string { return "gaborscope " + f.Kind }

// Write saves value atomically.
func (f Format[T]) Write(path string, value *T) error {
	return safefile.Write(path, func(w io.Writer) error { return f.Encode(w, value) })
}

// Encode writes value in its envelope.
func (f Format[T]) Encode(w io.Writer, value *T) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	const form = "{\"format\":%q,\"version\":%d,\"crc32\":%d,\n\"content\":%s}\n"
	_, err = fmt.Fprintf(w, form, f.name(), f.Version, crc32.ChecksumIEEE(content), content)
	return err
}

// Read loads a file that Write made.
func (f Format[T]) Read(path string) (*T, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the %s %s: %w", f.Kind, path, safefile.Cause(err))
	}
	if !info.Mode().IsRegular() || info.Size() > MaxBytes {
		return nil, fmt.Errorf("%s is not a Gaborscope %s", path, f.Kind)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	value, err := f.decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return value, nil
}

func (f Format[T]) decode(data []byte) (*T, error) {
	var e envelope
	damaged := fmt.Errorf("%w, or is not a Gaborscope %s", ErrDamaged, f.Kind)
	err := json.Unmarshal(data, &e)
	switch {
	case err != nil || e.Format != f.name() || e.Version < 1:
		return nil, damaged
	case e.Version > f.Version:
		return nil, fmt.Errorf("is a %s %w", f.Kind, ErrNewer)
	case crc32.ChecksumIEEE(e.Content) != e.Checksum:
		return nil, damaged
	}
	var value T
	if f.Defaults != nil {
		value = f.Defaults()
	}
	if e.Version < f.Version && f.Migrate != nil {
		err = f.Migrate(e.Version, e.Content, &value)
	} else {
		err = json.Unmarshal(e.Content, &value)
	}
	if err != nil {
		return nil, damaged
	}
	return &value, nil
}

// Floats are stored exactly and compactly, NaNs included, as little-endian bytes in base64.
type Floats []float32

// MarshalJSON implements json.Marshaler.
func (f Floats) MarshalJSON() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, []float32(f))
	if err != nil {
		return nil, err
	}
	return json.Marshal(data)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Floats) UnmarshalJSON(text []byte) error {
	var data []byte
	err := json.Unmarshal(text, &data)
	if err != nil || data == nil {
		return err
	}
	*f = make(Floats, len(data)/4)
	return binary.Read(bytes.NewReader(data), binary.LittleEndian, []float32(*f))
}
