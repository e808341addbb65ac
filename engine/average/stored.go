package average

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/png"

	"gaborscope/engine/hog"
	"gaborscope/engine/picture"
	"gaborscope/engine/store"
)

// storedGroup is a Group in a file: pictures as PNG, and no gradients, which follow from the mean.
type storedGroup struct {
	Name      string          `json:"name"`
	Count     int             `json:"count"`
	W         int             `json:"width"`
	H         int             `json:"height"`
	Mean      store.Floats    `json:"mean"`
	Histogram hog.Histogram   `json:"histogram"`
	Examples  []storedExample `json:"examples,omitempty"`
	Colour    storedImage     `json:"colour,omitzero"`
}

type storedExample struct {
	Subject string      `json:"subject"`
	Crop    storedImage `json:"crop,omitzero"`
}

// MarshalJSON implements json.Marshaler.
func (g Group) MarshalJSON() ([]byte, error) {
	s := storedGroup{Name: g.Name, Count: g.Count, W: g.Mean.W, H: g.Mean.H, Mean: g.Mean.Pix, Histogram: g.Histogram, Colour: storedImage{g.Colour}}
	for _, e := range g.Examples {
		s.Examples = append(s.Examples, storedExample{e.Subject, storedImage{e.Crop}})
	}
	return json.Marshal(s)
}

// UnmarshalJSON implements json.Unmarshaler.
func (g *Group) UnmarshalJSON(text []byte) error {
	var s storedGroup
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	if s.W < 0 || s.H < 0 || len(s.Mean) != s.W*s.H {
		return errors.New("an average face does not have its stated size")
	}
	mean := picture.Plane{W: s.W, H: s.H, Pix: s.Mean}
	*g = Group{Name: s.Name, Count: s.Count, Mean: mean, Gradients: hog.Sobel(mean), Histogram: s.Histogram, Colour: s.Colour.Image}
	for _, e := range s.Examples {
		g.Examples = append(g.Examples, Example{e.Subject, e.Crop.Image})
	}
	return nil
}

type storedImage struct{ image.Image }

func (s storedImage) MarshalJSON() ([]byte, error) {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, s.Image); err != nil {
		return nil, err
	}
	return json.Marshal(encoded.Bytes())
}

func (s *storedImage) UnmarshalJSON(text []byte) (err error) {
	var encoded []byte
	if err = json.Unmarshal(text, &encoded); err == nil {
		s.Image, err = png.Decode(bytes.NewReader(encoded))
	}
	return err
}
