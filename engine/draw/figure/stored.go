package figure

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"io"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"gaborscope/engine/numeric/raster"
)

// A figure is stored by the names of its fields and the numbers of its constants, so neither may change.
// encoding/json could not do it: it refuses NaN, and cannot be told how to write a type that is not ours.

// fields is a Figure without its methods.
type fields Figure

// MarshalJSON stores a figure exactly, and always as the same bytes. Lists of numbers
// are compressed and photographs are PNG, both in base 64.
func (f Figure) MarshalJSON() ([]byte, error) {
	return json.Marshal(fields(f), storing, json.Deterministic(true), json.OmitZeroStructFields(true),
		jsontext.AllowInvalidUTF8(true))
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (f *Figure) UnmarshalJSON(stored []byte) error {
	*f = Figure{}
	return json.Unmarshal(stored, (*fields)(f), restoring)
}

var storing = json.WithMarshalers(json.JoinMarshalers(
	storeAs(func(value float64) (string, error) { return strconv.FormatFloat(value, 'g', -1, 64), nil }),
	storeAs(pack[float64]), storeAs(pack[float32]), storeAs(packPhoto),
))

var restoring = json.WithUnmarshalers(json.JoinUnmarshalers(
	restoreFrom(func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }),
	restoreFrom(unpack[float64]), restoreFrom(unpackPlane),
	restoreFrom(func(file []byte) (image.Image, error) { return png.Decode(bytes.NewReader(file)) }),
))

func storeAs[T, Stored any](convert func(T) (Stored, error)) *json.Marshalers {
	return json.MarshalToFunc(func(out *jsontext.Encoder, value *T) error {
		stored, err := convert(*value)
		if err != nil {
			return err
		}
		return json.MarshalEncode(out, stored)
	})
}

func restoreFrom[T, Stored any](convert func(Stored) (T, error)) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, value *T) (err error) {
		var stored Stored
		if err := json.UnmarshalDecode(in, &stored); err != nil {
			return err
		}
		*value, err = convert(stored)
		return err
	})
}

func pack[Number float32 | float64](values []Number) ([]byte, error) {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	err := binary.Write(packer, binary.LittleEndian, values)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func unpack[Number float32 | float64](packed []byte) ([]Number, error) {
	if len(packed) == 0 {
		return nil, nil
	}
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	plain, err := io.ReadAll(unpacker)
	if err != nil {
		return nil, err
	}
	values := make([]Number, len(plain)/binary.Size(Number(0)))
	_, err = binary.Decode(plain, binary.LittleEndian, values)
	return values, err
}

type packedPlane struct {
	W, H int
	Pix  []byte
}

func unpackPlane(packed packedPlane) (raster.Plane, error) {
	values, err := unpack[float32](packed.Pix)
	return raster.Plane{W: packed.W, H: packed.H, Pix: values}, err
}

func packPhoto(photo image.Image) ([]byte, error) {
	if _, fromJPEG := photo.(*image.YCbCr); fromJPEG { // PNG would give it 16 bits a channel
		plain := image.NewRGBA(photo.Bounds())
		draw.Draw(plain, plain.Rect, photo, plain.Rect.Min, draw.Src)
		photo = plain
	}
	var file bytes.Buffer
	err := png.Encode(&file, photo)
	return file.Bytes(), err
}
