package widgets

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

func expectBar(t *testing.T, bar *JobBar, want ...string) {
	t.Helper()
	var got []string
	for _, label := range visibleIn[*widget.Label](bar) {
		got = append(got, label.Text)
	}
	got = append(got, buttonTexts(bar)...)
	if !slices.Equal(got, want) {
		t.Fatalf("the bar shows %q, want %q", got, want)
	}
}

func TestTheJobBarShowsAJobOrAMessage(t *testing.T) {
	s := newScreen(t)
	var pressed []string
	bar := NewJobBar(func() { pressed = append(pressed, "cancel") })
	s.show(bar, 900, 40)
	expectBar(t, bar, "")

	bar.ShowMessage("Saved", widget.SuccessImportance, "Open", func() { pressed = append(pressed, "open") })
	expectBar(t, bar, "Saved", "Open")
	test.Tap(visibleIn[*widget.Button](bar)[0])

	for left, want := range map[time.Duration]string{
		0:                "25%",
		time.Millisecond: "25%, about 1 s left",
		99 * time.Second: "25%, about 99 s left",
		5 * time.Minute:  "25%, about 5 min left",
	} {
		bar.ShowJob("Reading", 0.25, left)
		expectBar(t, bar, "Reading", want, "Cancel")
	}
	test.Tap(visibleIn[*widget.Button](bar)[0])

	bar.ShowMessage("Cancelled", widget.MediumImportance, "", nil)
	expectBar(t, bar, "Cancelled")
	if !slices.Equal(pressed, []string{"open", "cancel"}) {
		t.Errorf("pressed %q", pressed)
	}
}
