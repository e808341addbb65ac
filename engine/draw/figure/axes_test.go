package figure

import "testing"

func TestProbitAxisClipsWhatLiesBeyondIt(t *testing.T) {
	s := fitScale(across, &Chart{X: Axis{Scale: Probit, Min: 0.01, Max: 0.4}})
	if below, all := s.share(0.003), s.share(1); !(below < 0 && all > 1) {
		t.Errorf("0.3%% lies at %g and 100%% at %g of an axis from 1%% to 40%%", below, all)
	}
}

func TestTypedLabelDoesNotJoinUnlikeAxes(t *testing.T) {
	f := Figure{
		Panels: []Panel{{Chart: &Chart{X: Axis{Label: "Age"}}}, {Chart: &Chart{}}, {Chart: &Chart{}}},
	}.Edited(
		Edits{XLabel: "Count"},
	)
	if c := charts(f.Panels); c[0].shares(c[1], across) || c[1].shares(c[2], across) {
		t.Error("the panels now share one range")
	}
}
