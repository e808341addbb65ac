package typeface

import (
	"io"
	"log"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Language is a tag such as "ja-JP". It chooses among the forms of a Chinese character.
type Language string

// Language guesses from the scripts of a text. It is empty for those that need no telling.
func (t Text) Language() Language {
	for _, sign := range languageSigns {
		if slices.ContainsFunc(t, func(l Letter) bool { return unicode.Is(sign.script, l.Character) }) {
			return sign.language
		}
	}
	return ""
}

var languageSigns = []struct {
	script   *unicode.RangeTable
	language Language
}{
	{unicode.Hiragana, "ja-JP"}, {unicode.Katakana, "ja-JP"}, {unicode.Hangul, "ko-KR"}, {unicode.Han, "zh-CN"},
	{unicode.Hebrew, "he-IL"}, {unicode.Arabic, "ar-SA"},
}

// preferred are the usual families on Linux, macOS and Windows. Failing them, any font with the character will do.
var preferred = map[Language][]string{
	"ja-JP": {"Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo"},
	"ko-KR": {"Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"},
	"zh-CN": {"Noto Sans CJK SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei"},
}

// systemFonts lists the installed fonts on first use. It is nil if there are none.
var systemFonts = sync.OnceValue(func() *fontscan.FontMap {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	if fonts.UseSystemFonts("") != nil {
		return nil
	}
	return fonts
})

type systemKey struct {
	font *font.Font
	bold bool
}

var systemFaces = map[systemKey]*Face{}

// systemFace returns an installed face that has an outline for a character, or nil. The caller holds the shaper's lock.
func systemFace(character rune, emphasis Emphasis, language Language) *Face {
	if !unicode.IsGraphic(character) || systemFonts() == nil {
		return nil
	}
	aspect := font.Aspect{Weight: font.WeightNormal}
	if emphasis.IsBold() {
		aspect.Weight = font.WeightBold
	}
	families := slices.Concat(preferred[language], []string{fontscan.SansSerif})
	systemFonts().SetQuery(fontscan.Query{Families: families, Aspect: aspect})
	found := systemFonts().ResolveFace(character)
	if found == nil {
		return nil
	}
	index, has := found.NominalGlyph(character)
	if _, outlined := found.GlyphData(index).(font.GlyphOutline); !has || !outlined {
		return nil
	}
	key := systemKey{found.Font, emphasis.IsBold()}
	if systemFaces[key] == nil {
		own := font.NewFace(found.Font)
		own.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(aspect.Weight)}})
		systemFaces[key] = &Face{Family: found.Describe().Family, Emphasis: emphasis & Bold, shaping: own}
	}
	return systemFaces[key]
}

func (f *Face) systemOutline(index sfnt.GlyphIndex) sfnt.Segments {
	shaper.Lock()
	defer shaper.Unlock()
	outline, _ := f.shaping.GlyphData(font.GID(index)).(font.GlyphOutline)
	segments, scale := make(sfnt.Segments, len(outline.Segments)), unitsPerEm/float32(f.shaping.Upem())
	for i, segment := range outline.Segments {
		segments[i].Op = sfnt.SegmentOp(segment.Op) // both count move, line, quadratic, cubic
		for j, p := range segment.Args {
			segments[i].Args[j] = fixed.Point26_6{X: fixed.Int26_6(p.X * scale), Y: fixed.Int26_6(-p.Y * scale)}
		}
	}
	return segments
}
