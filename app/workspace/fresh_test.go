package workspace

import (
	"context"
	"slices"
	"testing"

	"gaborscope/app/catalogue"
	"gaborscope/app/studies"
	"gaborscope/engine/data/face"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/parallel"
)

func TestAveragesAreDraftedUntilTheyAreFinished(t *testing.T) {
	b := newBench(t)
	b.Update(func(s *project.State) { studies.Averages.Change(s, func(s *average.Settings) { s.Colour = true }) })
	b.until(func() bool { return b.Want(studies.Averages).Draft != nil })
	drafting := b.Want(studies.Averages)
	if !drafting.Draft.About().Partial || drafting.Run.Result != nil {
		t.Error("a draft passes for a result")
	}
	b.until(func() bool { return b.Want(studies.Averages).Run.Result != nil })
	finished := b.Want(studies.Averages)
	r := studies.Averages.ResultOf(finished.Run)
	if finished.Draft != nil || r.Partial || r.Settings.Frame != average.Defaults().Frame {
		t.Errorf("the result has the frame %+v, and its draft is %v", r.Settings.Frame, finished.Draft)
	}
}

func TestAveragesAreSketchedOnlyIfTheirCropsAreSlow(t *testing.T) {
	b := newBench(t)
	request := catalogue.Request{Settings: average.Defaults()}
	own, atHand := average.Defaults().Frame, studies.CropSettings(b.State).Frame
	ignore := func(study.Result) {}
	for isSlow, want := range map[bool][]face.Frame{false: {own}, true: {own, atHand, own}} {
		var asked []face.Frame
		load := func(ctx context.Context, s study.Selection, p parallel.Progress) (*study.Faces, error) {
			if asked = append(asked, s.Frame); isSlow && len(asked) == 1 {
				<-ctx.Done()
				return nil, ctx.Err()
			}
			return study.Load(t.Context(), b.Data, s, p)
		}
		_, err := makeFresh(t.Context(), studies.Averages, load, request, atHand, parallel.Silent, ignore)
		if err != nil || !slices.Equal(asked, want) {
			t.Errorf("with slow crops %v, it loaded %v (%v)", isSlow, asked, err)
		}
	}
}
