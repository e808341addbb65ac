package widgets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Prose is Markdown, wrapped between words. Fyne's RichText puts each letter on a line of its own when
// a change of style falls at the end of a line.
type Prose struct {
	widget.BaseWidget
	segments []widget.RichTextSegment
	onLink   func(*widget.HyperlinkSegment) *widget.Hyperlink
	pieces   *fyne.Container
	width    float32 // for which the pieces are set
	height   float32
}

// NewProse returns prose whose links are made by a function, which returns nil for one that leads nowhere.
func NewProse(markdown string, link func(*widget.HyperlinkSegment) *widget.Hyperlink) *Prose {
	p := &Prose{segments: widget.NewRichTextFromMarkdown(markdown).Segments, onLink: link}
	p.pieces = container.New(placed{place: func(size fyne.Size) { p.wrap(size.Width) }})
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Prose) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.pieces) }

// MinSize is the height that the words need at the present width.
func (p *Prose) MinSize() fyne.Size { return fyne.NewSize(0, p.height) }

func (p *Prose) wrap(width float32) {
	if width <= 0 || width == p.width {
		return
	}
	margin := theme.InnerPadding()
	t := typesetter{onLink: p.onLink, left: margin, right: width - margin, at: fyne.NewPos(margin, margin)}
	t.set(p.segments)
	t.endLine()
	p.width = width
	p.height = t.at.Y + margin
	p.pieces.Objects = t.pieces
	canvas.Refresh(p)
}

// typesetter places words from left to right, and line under line.
type typesetter struct {
	onLink      func(*widget.HyperlinkSegment) *widget.Hyperlink
	left, right float32
	at          fyne.Position
	lineHeight  float32 // zero while the line is empty
	pieces      []fyne.CanvasObject
}

func (t *typesetter) set(segments []widget.RichTextSegment) {
	for _, segment := range segments {
		switch segment := segment.(type) {
		case *widget.ListSegment:
			t.setList(segment)
		case widget.RichTextBlock:
			t.set(segment.Segments())
		case *widget.HyperlinkSegment:
			t.setLink(segment)
		case *widget.TextSegment:
			t.setText(segment.Text, segment.Style)
		}
		if !segment.Inline() {
			t.endLine()
		}
	}
}

// setList hangs each item's lines beside its bullet or number.
func (t *typesetter) setList(list *widget.ListSegment) {
	t.endLine()
	left := t.left
	for _, item := range list.Segments() {
		parts := item.(widget.RichTextBlock).Segments()
		t.set(parts[:1])
		t.left = t.at.X
		t.set(parts[1:])
		t.left = left
		t.endLine()
		t.at.Y += theme.Padding()
	}
}

func (t *typesetter) setText(text string, style widget.RichTextStyle) {
	size := theme.TextSize()
	if style.SizeName != "" {
		size = theme.Size(style.SizeName)
	}
	for line := range strings.Lines(text) {
		var piece *canvas.Text
		for word := range strings.SplitAfterSeq(strings.TrimSuffix(line, "\n"), " ") {
			if word == "" {
				continue
			}
			at := t.makeRoom(fyne.MeasureText(word, size, style.TextStyle))
			if piece == nil || piece.Position().Y != at.Y {
				piece = canvas.NewText("", theme.Color(theme.ColorNameForeground))
				piece.TextSize = size
				piece.TextStyle = style.TextStyle
				piece.Move(at)
				t.pieces = append(t.pieces, piece)
			}
			piece.Text += word
			piece.Resize(fyne.NewSize(t.at.X-piece.Position().X, t.lineHeight))
		}
		if strings.HasSuffix(line, "\n") {
			t.endLine()
		}
	}
}

func (t *typesetter) setLink(segment *widget.HyperlinkSegment) {
	link := t.onLink(segment)
	if link == nil {
		t.setText(segment.Text, widget.RichTextStyleInline)
		return
	}
	at := t.makeRoom(fyne.MeasureText(link.Text, theme.TextSize(), link.TextStyle))
	link.Resize(link.MinSize())
	link.Move(at.SubtractXY(theme.InnerPadding(), theme.InnerPadding()))
	t.pieces = append(t.pieces, link)
}

// makeRoom returns the place of the next word.
func (t *typesetter) makeRoom(word fyne.Size) fyne.Position {
	if t.at.X+word.Width > t.right {
		t.endLine()
	}
	at := t.at
	t.at.X += word.Width
	t.lineHeight = max(t.lineHeight, word.Height)
	return at
}

func (t *typesetter) endLine() {
	t.at = fyne.NewPos(t.left, t.at.Y+t.lineHeight)
	t.lineHeight = 0
}
