package typeface

import (
	"bytes"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/dejavu/dejavusansboldoblique"
	"codeberg.org/go-fonts/dejavu/dejavusansoblique"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	shaped "github.com/go-text/typesetting/font"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Emphasis is a set of Bold and Italic.
type Emphasis uint8

// The kinds of emphasis.
const (
	Regular Emphasis = 0
	Bold    Emphasis = 1
	Italic  Emphasis = 2
)

// IsBold reports whether the set holds Bold.
func (e Emphasis) IsBold() bool { return e&Bold != 0 }

// IsItalic reports whether the set holds Italic.
func (e Emphasis) IsItalic() bool { return e&Italic != 0 }

// CapHeight is the height of a capital as a share of the type size.
const CapHeight = 0.69

// Face is one font file.
type Face struct {
	Family   string
	Emphasis Emphasis
	file     []byte
	font     func() *sfnt.Font // nil for a font of the system
	shaping  *shaped.Face      // loaded on first use, under the shaper's lock
}

// families is in order of preference, and each is indexed by Emphasis.
var families = [][]*Face{
	family("Liberation Sans", liberationsansregular.TTF, liberationsansbold.TTF,
		liberationsansitalic.TTF, liberationsansbolditalic.TTF),
	family("DejaVu Sans", dejavusans.TTF, dejavusansbold.TTF, dejavusansoblique.TTF, dejavusansboldoblique.TTF),
}

func family(name string, files ...[]byte) []*Face {
	faces := make([]*Face, len(files))
	for i, file := range files {
		faces[i] = &Face{Family: name, Emphasis: Emphasis(i), file: file, font: sync.OnceValue(func() *sfnt.Font {
			parsed, err := sfnt.Parse(file)
			if err != nil {
				panic(err) // the file is part of the program
			}
			return parsed
		})}
	}
	return faces
}

// File returns a copy of the TrueType file, since fpdf writes into the one it is given.
func (f *Face) File() []byte { return bytes.Clone(f.file) }

// Subset returns a TrueType font that holds only the given characters.
func (f *Face) Subset(characters string) []byte { return fpdf.UTF8CutFont(f.File(), characters) }

// unitsPerEm is that of the fonts carried, so their outlines come back in whole font units.
const unitsPerEm = 2048

// Glyph is a character as one face draws it.
type Glyph struct {
	Rune    rune // what is drawn: a box where no face has the character
	Face    *Face
	Advance float64 // as a share of the type size
	Missing bool
	index   sfnt.GlyphIndex
}

// Outline returns the glyph's contours with y running down, and how many of their units make the type size.
func (g *Glyph) Outline() (sfnt.Segments, float64) {
	if g.Face.font == nil {
		return g.Face.systemOutline(g.index), unitsPerEm
	}
	segments, _ := g.Face.font().LoadGlyph(nil, g.index, fixed.Int26_6(unitsPerEm), nil) // find has checked the index
	return segments, unitsPerEm
}

type glyphKey struct {
	character rune
	emphasis  Emphasis
}

var glyphs sync.Map // of glyphKey to *Glyph

func glyphFor(character rune, emphasis Emphasis) *Glyph {
	key := glyphKey{character, emphasis}
	glyph, known := glyphs.Load(key)
	if !known {
		glyph, _ = glyphs.LoadOrStore(key, find(character, emphasis))
	}
	return glyph.(*Glyph)
}

func find(character rune, emphasis Emphasis) *Glyph {
	const lastInPDF = 0xFFFD // fpdf writes each character in 16 bits
	for _, face := range []*Face{families[0][emphasis], families[1][emphasis], families[1][Regular]} {
		index, err := face.font().GlyphIndex(nil, character)
		if err != nil || index == 0 || character > lastInPDF || unicode.IsControl(character) {
			continue
		}
		advance, err := face.font().GlyphAdvance(nil, index, fixed.Int26_6(unitsPerEm), font.HintingNone)
		if err == nil {
			return &Glyph{Rune: character, Face: face, Advance: float64(advance) / unitsPerEm, index: index}
		}
	}
	box := find('□', Regular)
	box.Missing = true
	return box
}
