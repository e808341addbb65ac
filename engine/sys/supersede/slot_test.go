package supersede

import (
	"context"
	"slices"
	"strings"
	"testing"
)

func TestOnlyWantedWorkIsShown(t *testing.T) {
	queue := make(chan func())
	var shown []string
	s := Slot{Post: func(f func()) { queue <- f }, Failed: func(err error) { shown = append(shown, err.Error()) }}
	named := func(name string) Work {
		return func(context.Context) (func(), error) { return func() { shown = append(shown, name) }, nil }
	}
	expect := func(want string) {
		t.Helper()
		for s.Busy() {
			(<-queue)()
		}
		if !slices.Equal(shown, strings.FieldsFunc(want, func(r rune) bool { return r == ',' })) {
			t.Errorf("shown %q, want %q", shown, want)
		}
		shown = nil
	}
	for _, name := range []string{"a", "b", "c"} {
		s.Follow(named(name))
	}
	expect("a,c")
	for _, name := range []string{"a", "b", "c"} {
		s.Replace(named(name))
	}
	expect("c")
	s.Follow(named("a"))
	s.Follow(named("b"))
	s.Stop()
	expect("")
	s.Follow(func(context.Context) (func(), error) { panic("bang") })
	s.Follow(named("a"))
	expect("internal error: bang,a")
}
