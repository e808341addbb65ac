package typeface

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-text/typesetting/fontscan"
)

// fromLeft spells a line as it stands on the page.
func fromLeft(t Text) (spelled string) {
	for _, glyph := range t.Placed() {
		spelled += glyph.Spells
	}
	return spelled
}

// hebrew turns capitals into Hebrew letters, as the examples of Unicode's annex 9 are written.
func hebrew(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return 'א' + r - 'A'
		}
		return r
	}, text)
}

func TestMixedDirectionsStandInUnicodesOrder(t *testing.T) {
	// Brackets are spelled as they were typed; they are mirrored when drawn.
	for typed, want := range map[string]string{
		"car is THE CAR in arabic":   "car is RAC EHT in arabic",
		"CAR IS the car IN ENGLISH":  "HSILGNE NI the car SI RAC",
		"he said IT IS 123, 456, OK": "he said KO ,456 ,123 SI TI",
		"group AB 12.5% left":        "group 12.5% BA left",
		"SMILE (n = 12)":             ")n = 12( ELIMS",
		"AB cd (ef) GH":              "HG cd (ef) BA",
		"AB (cd) ef":                 "ef )cd( BA",
		"ab (CD) EF":                 "ab (DC) FE",
		"ab CD (EF)":                 "ab )FE( DC",
	} {
		if got := fromLeft(Literal(hebrew(typed))); got != hebrew(want) {
			t.Errorf("%q stands as %+q, want %q", typed, got, want)
		}
	}
	if got := fromLeft(Markup(hebrew("AB **CD** EF"))); got != hebrew("FE DC BA") {
		t.Errorf("emphasis changes the order to %+q", got)
	}
}

func TestLinesAreBrokenInReadingOrder(t *testing.T) {
	text := Literal(hebrew("ABC DEF GHI"))
	lines, _ := text.Wrap(0.8 * text.Width())
	if len(lines) != 2 || fromLeft(lines[0]) != hebrew("FED CBA") || fromLeft(lines[1]) != hebrew("IHG") {
		t.Errorf("the lines are %q", lines)
	}
	if cut := fromLeft(text.Cut(text.Width() / 2)); !strings.HasPrefix(cut, "…") {
		t.Errorf("the ellipsis is not at the left of %q", cut)
	}
}

func TestArabicLettersJoin(t *testing.T) {
	// Unicode has a character for each joined form. These are of beh, then lam and alef as one, from the left.
	for typed, forms := range map[string]string{"ببب": "\uFE90\uFE92\uFE91", "لا": "\uFEFB"} {
		text, width := Literal(typed), 0.0
		for i, form := range []rune(forms) {
			want := glyphFor(form, Regular)
			width += want.Advance
			if got := text.Placed()[i]; got.index != want.index {
				t.Errorf("glyph %d of %q is not %U", i, typed, form)
			}
		}
		if math.Abs(text.Width()-width) > 1e-3 {
			t.Errorf("%q is %v wide, want %v", typed, text.Width(), width)
		}
	}
}

func TestEastAsianTextIsDrawnAndBreaksBetweenCharacters(t *testing.T) {
	for _, typed := range []string{"微笑的脸。很好", "笑顔の顔。写真", "웃는얼굴。사진"} {
		text := Literal(typed).With(Bold)
		if slices.ContainsFunc(text, func(l Letter) bool { return l.Missing }) {
			t.Skip("no font here has all of", typed)
		}
		for _, glyph := range text.Placed() {
			outline, units := glyph.Outline()
			if w := float64(outline.Bounds().Max.X) / units; w < 0.2 || w > 1.05 {
				t.Errorf("%q reaches %v type sizes", glyph.Spells, w)
			}
		}
		// Four characters fit, but a full stop may not start a line.
		lines, whole := text.Wrap(text[:4].Width() + 0.1)
		if !whole || len(lines[0]) != 3 {
			t.Errorf("%q breaks into %q", typed, lines)
		}
	}
}

func TestSystemFontsAreSoughtOnlyWhenNeeded(t *testing.T) {
	sought, installed := 0, systemFonts
	defer func() { systemFonts = installed }()
	systemFonts = func() *fontscan.FontMap {
		sought++
		return nil
	}
	Markup("Müller θ Ж ∇ **שלום** *وجه*")
	if sought > 0 {
		t.Error("they were sought for characters that the program carries")
	}
	if text := Literal("笑"); sought == 0 || !text[0].Missing || fromLeft(text) != "□" {
		t.Errorf("with no fonts, a Chinese character is shown as %q", fromLeft(text))
	}
}

func TestTextCanBeShapedFromManyGoroutines(t *testing.T) {
	const typed = "وجه 笑 שלום"
	want := fromLeft(Literal(typed))
	var shapers sync.WaitGroup
	for range 4 {
		shapers.Go(func() {
			if got := fromLeft(Literal(typed)); got != want {
				t.Errorf("%q, then %q", want, got)
			}
		})
	}
	shapers.Wait()
}
