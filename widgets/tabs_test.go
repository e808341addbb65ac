package widgets

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

func TestOnlyTheUserChangesTabsAloud(t *testing.T) {
	s := newScreen(t)
	names := []string{"One", "Two", "Three"}
	tabs := NewTabs(names...)
	var changes []int
	tabs.OnChanged = func(index int) { changes = append(changes, index) }
	s.show(tabs, 600, 40)
	buttons := visibleIn[*widget.Button](tabs)
	test.Tap(buttons[2])
	tabs.Set(names, 1)
	if !slices.Equal(changes, []int{2}) || !slices.Equal(buttonTexts(tabs), names) {
		t.Errorf("changes %v among %q", changes, buttonTexts(tabs))
	}
	for i, button := range buttons {
		if (button.Importance == widget.MediumImportance) != (i == 1) {
			t.Errorf("tab %d has the importance %v", i, button.Importance)
		}
	}
}

func TestTabsThatDoNotFitGoIntoAMenu(t *testing.T) {
	s := newScreen(t)
	var names []string
	for i := range 8 {
		names = append(names, fmt.Sprint("Figure ", i))
	}
	tabs := NewTabs(names...)
	chosen := -1
	tabs.OnChanged = func(index int) { chosen = index }
	s.show(tabs, 400, 400)
	texts := buttonTexts(tabs)
	fitted := len(texts) - 1
	if fitted < 1 || texts[fitted] != "More" {
		t.Fatalf("the row holds %q", texts)
	}
	test.Tap(tabs.more)
	s.press(fyne.KeyDown, fyne.KeyReturn)
	if chosen != fitted || tabs.more.Text != names[fitted] {
		t.Errorf("the menu's first item chose %d, and its button says %q", chosen, tabs.more.Text)
	}
}

func TestShortenKeepsBothEnds(t *testing.T) {
	for text, want := range map[string]string{"Zoë.jpg": "Zoë.jpg", "Zoë-smiling.jpg": "Zoë…jpg"} {
		got := Shorten(text, 7)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
