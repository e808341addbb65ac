package network

import "encoding/binary"

// table is a FlatBuffers table, whose fields go by their place in the schema. Its zero value has no fields.
// Reading a damaged one panics.
type table struct {
	file []byte
	at   int
}

func int32At(data []byte, at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }

func (t table) follow(at int) int { return at + int32At(t.file, at) }

// locate returns where a field is stored, or 0 if it was left out.
func (t table) locate(field int) int {
	if t.file == nil {
		return 0
	}
	index := t.file[t.at-int32At(t.file, t.at):]
	slot := 4 + 2*field
	if slot >= int(binary.LittleEndian.Uint16(index)) {
		return 0
	}
	offset := int(binary.LittleEndian.Uint16(index[slot:]))
	if offset == 0 {
		return 0
	}
	return t.at + offset
}

func (t table) byte(field int) int {
	at := t.locate(field)
	if at == 0 {
		return 0
	}
	return int(t.file[at])
}

func (t table) int(field int) int {
	at := t.locate(field)
	if at == 0 {
		return 0
	}
	return int32At(t.file, at)
}

func (t table) table(field int) table {
	at := t.locate(field)
	if at == 0 {
		return table{}
	}
	return table{t.file, t.follow(at)}
}

// vector returns where a vector's first item is, and how many it has.
func (t table) vector(field int) (start, count int) {
	at := t.locate(field)
	if at == 0 {
		return 0, 0
	}
	at = t.follow(at)
	return at + 4, int32At(t.file, at)
}

func (t table) bytes(field int) []byte {
	start, count := t.vector(field)
	return t.file[start:][:count]
}

func (t table) ints(field int) []int {
	start, count := t.vector(field)
	var values []int
	for i := range count {
		values = append(values, int32At(t.file, start+4*i))
	}
	return values
}

func (t table) tables(field int) []table {
	start, count := t.vector(field)
	var tables []table
	for i := range count {
		tables = append(tables, table{t.file, t.follow(start + 4*i)})
	}
	return tables
}
