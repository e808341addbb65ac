package typeface

import (
	"bytes"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// flags say how a letter stands in a text that is shaped.
type flags uint8

const (
	isShaped      flags = 1 << iota
	mayBreak            // a line may break before it
	inRightToLeft       // its paragraph reads from right to left
)

// shaper guards go-text's shaper, faces and list of fonts, none of which may be shared.
var shaper struct {
	sync.Mutex
	shaping.HarfbuzzShaper
	glyphs map[Glyph]*Glyph // so that a shape is always the same pointer, by which its pixels are cached
}

// IsShaped reports whether the text must be drawn from Placed, since its letters join, move or need other fonts.
func (t Text) IsShaped() bool {
	return slices.ContainsFunc(t, func(l Letter) bool { return l.flags&isShaped != 0 })
}

func (l Letter) needsShaping() bool {
	const firstHebrew = 0x590
	return l.Character >= firstHebrew &&
		(l.Missing || unicode.In(l.Character, unicode.Hebrew, unicode.Arabic, unicode.Nko, unicode.Lao))
}

// shaped gives each letter its font, direction and width in its context. It changes t.
func (t Text) shaped() Text {
	if !slices.ContainsFunc(t, Letter.needsShaping) {
		return t
	}
	shaper.Lock()
	defer shaper.Unlock()
	tongue := t.Language()
	for i := range t {
		letter := &t[i]
		glyph := *letter.Glyph
		if letter.Missing {
			if face := systemFace(letter.Character, letter.Emphasis, tongue); face != nil {
				glyph = Glyph{Rune: letter.Character, Face: face}
			}
		}
		glyph.Advance = 0
		letter.Glyph, letter.level, letter.flags = &glyph, 0, isShaped
	}
	t.setLevels()
	t.setBreaks()
	for _, r := range t.shapedRuns() {
		for _, glyph := range r.glyphs {
			t[glyph.ClusterIndex].Advance += share(glyph.XAdvance)
		}
	}
	return t
}

// setBreaks marks where a line may break other than at a space (Unicode's annex 14).
func (t Text) setBreaks() {
	var text segmenter.Segmenter
	text.Init([]rune(t.Shown()))
	for lines := text.LineIterator(); lines.Next(); {
		if at := lines.Line().Offset; at > 0 && t[at-1].Rune != ' ' {
			t[at].flags |= mayBreak
		}
	}
}

// run is a stretch of one face, direction and script, with its glyphs from left to right.
type run struct {
	face   *Face
	level  uint8
	glyphs []shaping.Glyph
}

func share(length fixed.Int26_6) float64 { return float64(length) / 64 / unitsPerEm }

// shapedRuns returns the runs in the order of reading. The caller holds the shaper's lock.
func (t Text) shapedRuns() (runs []run) {
	characters := []rune(t.Shown())
	for start, end := 0, 0; start < len(t); start = end {
		first, script := t[start], language.Common
		for ; end < len(t) && t[end].Face == first.Face && t[end].level == first.level; end++ {
			own := language.LookupScript(characters[end])
			if own == language.Common || own == language.Inherited {
				continue
			}
			if script != language.Common && script != own {
				break
			}
			script = own
		}
		input := shaping.Input{
			Text: characters, RunStart: start, RunEnd: end, Direction: di.DirectionLTR,
			Face: first.Face.forShaping(), Size: fixed.I(unitsPerEm), Script: script,
		}
		if first.level%2 == 1 {
			input.Direction = di.DirectionRTL
		}
		runs = append(runs, run{first.Face, first.level, shaper.Shape(input).Glyphs})
	}
	return runs
}

func (f *Face) forShaping() *font.Face {
	if f.shaping == nil {
		parsed, err := font.ParseTTF(bytes.NewReader(f.file))
		if err != nil {
			panic(err) // the file is part of the program
		}
		f.shaping = parsed
	}
	return f.shaping
}

// Placed is a glyph on a line. Its place is in type sizes from the left end of the baseline, with y running down.
type Placed struct {
	*Glyph
	X, Y   float64
	Spells string // in shaped text, the characters that it stands for; empty for the later glyphs of a cluster
}

// Placed returns the glyphs of one line from left to right.
func (t Text) Placed() []Placed {
	placed, x := make([]Placed, 0, len(t)), 0.0
	if !t.IsShaped() {
		for _, letter := range t {
			placed = append(placed, Placed{Glyph: letter.Glyph, X: x})
			x += letter.Advance
		}
		return placed
	}
	shaper.Lock()
	defer shaper.Unlock()
	if shaper.glyphs == nil {
		shaper.glyphs = map[Glyph]*Glyph{}
	}
	runs, cluster := t.shapedRuns(), -1
	reorder(runs)
	for _, r := range runs {
		for _, g := range r.glyphs {
			glyph := Glyph{Face: r.face, Advance: share(g.XAdvance), index: sfnt.GlyphIndex(g.GlyphID)}
			if shaper.glyphs[glyph] == nil {
				shaper.glyphs[glyph] = &glyph
			}
			next := Placed{Glyph: shaper.glyphs[glyph], X: x + share(g.XOffset), Y: -share(g.YOffset)}
			if g.ClusterIndex != cluster {
				cluster, next.Spells = g.ClusterIndex, t[g.ClusterIndex:][:g.RuneCount].Shown()
			}
			placed = append(placed, next)
			x += glyph.Advance
		}
	}
	return placed
}
