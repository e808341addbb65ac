package code

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/widget"

	"gaborscope/app/page"
	"gaborscope/app/studies"
	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/course"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/supersede"
	"gaborscope/widgets"
)

// assistant is a detector that scores each clip as it is opened, and proposes events.
type assistant struct {
	model     page.ModelSource // nil if none is chosen
	scoring   supersede.Slot
	course    *course.Course // of the clip on show; nil until it is made
	proposals []dataset.Event
	failure   error
}

func (t *clipTask) verdictChoices() []widgets.Choice {
	return []widgets.Choice{
		{Key: 'y', Text: "Accept", Do: func() { t.decide(true) }},
		{Key: 'x', Text: "Reject", Do: func() { t.decide(false) }},
		{Key: 'f', Text: "Figure…", Do: t.showFigure},
	}
}

// chooseDetector offers those of the Detect run on display, with the best for one of the plan's labels chosen.
func (t *clipTask) chooseDetector() {
	r := studies.Detect.Shown(t.Work.State, t.Work.Runs)
	options, best := page.DetectorOptions(r, func(label string) bool { return t.laneFor(label) == t.lane })
	options = slices.Insert(options, 0, page.Option[*detect.Detector]{Name: "None"})
	which := page.DropDown(options, best+1)
	file, fileRow := t.PathField(false, "", detect.ModelExtension)
	items := []*widget.FormItem{widget.NewFormItem("From Detect", which), widget.NewFormItem("Or a saved one", fileRow)}
	items[0].HintText = "What you code with its scores in view takes no part in agreement."
	t.Ask("Show a detector's scores", "Show", items, []*widgets.Entry{file}, func() {
		t.model = page.ChosenModel(file.Text, r, options[which.SelectedIndex()].Value)
		t.score()
		t.View.TakeKeyboard()
	})
}

// laneFor returns the lane of a detector's label, or -1.
func (t *clipTask) laneFor(label string) int {
	return slices.IndexFunc(t.plan.Labels, func(own string) bool { return cell.NameKey(own) == cell.NameKey(label) })
}

func (t *clipTask) scoredLane() int { return t.laneFor(t.course.Label) }

func (t *clipTask) score() {
	t.course, t.proposals, t.failure, t.history = nil, nil, nil, nil
	t.scoring.Stop()
	t.show()
	model, d, face := t.model, t.Work.Data, t.face()
	if model == nil {
		return
	}
	t.scoring.Replace(func(ctx context.Context) (func(), error) {
		m, err := model()
		if err != nil {
			return nil, err
		}
		c, err := studies.CourseOf(ctx, m, d, face, parallel.Silent)
		return func() { t.adopt(c) }, err
	})
}

func (t *clipTask) scoringFailed(err error) {
	t.failure = err
	t.show()
}

// adopt proposes events where the coder has none. A finished clip is only shown its scores.
func (t *clipTask) adopt(c *course.Course) {
	t.course, t.history = c, nil
	if lane := t.scoredLane(); lane >= 0 && !t.track(lane).Done {
		track := t.track(lane)
		track.Assisted = true
		t.store(track)
		t.lane = lane
		t.proposals = slices.DeleteFunc(c.Propose(), func(p dataset.Event) bool {
			return slices.ContainsFunc(track.Events, func(e dataset.Event) bool {
				return e.Holds(p.Onset) || p.Holds(e.Onset)
			})
		})
	}
	t.show()
	t.goToProposal()
}

func (t *clipTask) goToProposal() {
	if len(t.proposals) > 0 {
		t.goTo(*t.proposals[0].Apex)
	}
}

func (t *clipTask) decide(accepts bool) {
	if len(t.proposals) == 0 {
		return
	}
	t.change(t.scoredLane(), func(track dataset.Track) dataset.Track {
		if accepts {
			track = track.With(t.proposals[0])
		}
		t.proposals = t.proposals[1:]
		return track
	})
	t.goToProposal()
}

func (t *clipTask) assistantText() string {
	switch {
	case t.failure != nil:
		return page.Sentence(t.failure)
	case t.course == nil:
		return "Scoring the clip…"
	}
	text := "No proposal is waiting. Mark any missing event, in every lane, before you press Enter."
	if len(t.proposals) > 0 {
		next := t.proposals[0]
		text = fmt.Sprintf("Is this %s, from %.1f to %.1f s? %d to go.", t.course.Label, next.Onset, next.Offset,
			len(t.proposals))
	} else if t.scoredLane() < 0 {
		text = t.course.Label + " is not among your labels, so nothing is proposed."
	}
	return words.Paragraph(text, words.If(t.course.Trained, "The detector was trained on this person."))
}

func (t *clipTask) courseLanes() []widgets.Lane {
	c := t.course
	if c == nil {
		return nil
	}
	lanes := []widgets.Lane{{Name: "Proposed", Spans: spansOf(t.proposals, true)}}
	if len(c.Coded) > 0 {
		lanes = append(lanes, widgets.Lane{Name: "As coded", Spans: spansOf(c.Coded[0].Events, true)})
	}
	return append(lanes,
		widgets.Lane{Name: c.Label + " score", Times: c.Times, Curves: [][]float64{c.Scores}, Level: c.Threshold},
		widgets.Lane{Name: "Head pose", Times: c.Times, Curves: c.Pose[:], CurveNames: charts.PoseNames[:]})
}

func (t *clipTask) showFigure() {
	if t.course == nil {
		t.Say("Choose a detector, and its scores over time become a figure.")
		return
	}
	c := *t.course
	if lane := t.scoredLane(); lane >= 0 && len(t.track(lane).Events) > 0 {
		c.Coded = []dataset.Track{t.track(lane)}
	}
	gallery := page.NewGallery(t.Env, "")
	t.Present(c.Label+" over time", gallery.Content, 1000, 560)
	gallery.Show(charts.Course(&c))
}
