package detect

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
	"gaborscope/engine/study/confound"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/marks"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
)

// MaxLabels is the most yes-or-no questions in one run.
const MaxLabels = 200

// manyFaces is where one feature set's matrices become too large to keep while the next set's are made.
const manyFaces = 4000

type run struct {
	*Result
	faces *study.Faces
	folds []study.Folds // for each label
	live  study.Live[Result]
	// lastBank has each label's machines, if the last feature set was a bank that was solved on the features.
	// Banks differ little, so the next one starts from those.
	lastBank [][]trained
}

// Run trains and tests every label with every feature set. show, if not nil, is given
// snapshots as folds finish, and must return quickly.
func Run(ctx context.Context, faces *study.Faces, s Settings, progress parallel.Progress,
	show func(*Result)) (*Result, error) {
	start := time.Now()
	r, err := newRun(ctx, faces, s)
	if err != nil {
		return nil, err
	}
	r.live.Snapshot, r.live.Show = r.snapshot, show
	sets := r.Sets()
	var total, done float64
	for _, set := range sets {
		total += set.Effort()
	}
	var rows *features.Description
	for i, set := range sets {
		part := progress.Part(done/total, (done+set.Effort())/total)
		done += set.Effort()
		named := parallel.Progress(func(step string, done float64) { part(set.Title()+": "+step, done) })
		describing := 0.05
		if !set.Linear() {
			describing = 0.7
		}
		if i > 0 && (!set.Linear() || !sets[i-1].Linear()) {
			rows = nil
			r.lastBank = nil // they hold on to the rows
		}
		if i > 0 && faces.Len() > manyFaces {
			runtime.GC()
		}
		if rows == nil {
			if rows, err = features.Describe(ctx, faces, set, named.Part(0, describing)); err != nil {
				return nil, err
			}
		}
		if err := r.train(ctx, rows, set, named.Part(describing, 1)); err != nil {
			return nil, err
		}
		if err := r.noteParts(ctx, rows, set); err != nil {
			return nil, err
		}
	}
	for _, d := range r.Detectors {
		if !d.Converged {
			r.Note(study.Note{Kind: study.RoughDetector, Label: d.Label, With: d.Features})
		}
	}
	r.Seconds = time.Since(start).Seconds()
	return r.Result, nil
}

func newRun(ctx context.Context, faces *study.Faces, s Settings) (*run, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r := &run{Result: &Result{Settings: s, Record: study.NewRecord(faces.Cohort)}, faces: faces}
	if err := r.chooseLabels(); err != nil {
		return nil, err
	}
	columns := lists.Map(r.Labels, func(l Label) string { return l.Column })
	r.Remarks = append(study.PromptedNotes(faces.Data, columns...), r.Remarks...)
	r.Confounds = confound.Find(faces, lists.Map(r.Labels, Label.question))
	if err := r.traceOrientations(); err != nil {
		return nil, err
	}
	longest := 0
	for _, set := range r.Sets() {
		if err := set.Fits(faces.W, faces.H); err != nil {
			return nil, err
		}
		length := set.Length(faces.W, faces.H)
		if !set.Linear() {
			length *= 1 + len(r.variants(set))
		}
		longest = max(longest, length)
	}
	const remedy = "use fewer faces or a smaller crop, or leave out energy and the down-sampled sets"
	if err := memory.Afford(4*faces.Len()*longest, remedy); err != nil {
		return nil, err
	}
	var err error
	r.Groupings, err = r.Cohort.GroupBy(faces.Data, s.By)
	if err != nil {
		return nil, err
	}
	r.Average, err = faces.Mean(ctx, nil)
	if err != nil {
		return nil, err
	}
	if !s.ScoresOnly {
		r.Register, err = marks.NewRegister(ctx, faces, r.Average)
	}
	return r, err
}

// chooseLabels keeps the labels that can be tested and notes the others. With none left, that is the error.
func (r *run) chooseLabels() error {
	var firstRefusal error
	refuse := func(err error) {
		r.Note(study.Note{Kind: study.LabelSkipped, With: err.Error()})
		if firstRefusal == nil {
			firstRefusal = err
		}
	}
	for _, name := range r.Settings.Labels {
		targets, err := r.faces.Data.Targets(name, r.faces.Rows)
		if err != nil {
			_, unknown := r.faces.Data.Column(name)
			if unknown != nil {
				return err
			}
			refuse(err)
		}
		if len(r.Labels)+len(targets) > MaxLabels {
			return fmt.Errorf("%s would bring the run past %d detectors: choose labels with fewer values, "+
				"or one value, such as %s", name, MaxLabels, targets[0].Name)
		}
		for _, t := range targets {
			y, err := r.classesOf(t)
			if err != nil {
				refuse(err)
				continue
			}
			folds, err := r.faces.FoldsFor(r.Settings.Validation, y)
			if err != nil {
				return err
			}
			if err := folds.Check(t, y); err != nil {
				refuse(err)
			} else if r.Label(t.Name) == nil {
				r.Labels = append(r.Labels, Label{
					Name: t.Name, Column: t.Column, Positive: t.Positive, Negative: t.Negative,
					Cutoff: r.faces.Data.Cutoff(name, r.faces.Rows), Truth: folds.Training(y),
				})
				r.folds = append(r.folds, folds)
			}
		}
	}
	if len(r.Labels) == 0 {
		return firstRefusal
	}
	return nil
}

// mostFolds is the most that any label has.
func (r *run) mostFolds() (most int) {
	for _, folds := range r.folds {
		most = max(most, folds.Count)
	}
	return most
}

// solves is about how many machines each feature set trains.
func (r *run) solves() int {
	n := len(r.Labels) * (1 + r.mostFolds()) * (1 + r.Settings.Permutations)
	if r.Settings.ChooseC {
		n *= innerFolds * len(penalties)
	}
	return n
}

func (r *run) snapshot() *Result {
	copied := *r.Result
	copied.Partial = true
	copied.Detectors = slices.Clone(r.Detectors)
	for i, d := range copied.Detectors {
		if !d.Finished {
			copied.Detectors[i].Scores = slices.Clone(d.Scores)
		}
	}
	return &copied
}

func unscored(n int) []float32 { return slices.Repeat([]float32{float32(math.NaN())}, n) }

// train adds one feature set's detectors. The labels advance together, fold by fold.
func (r *run) train(ctx context.Context, rows *features.Description, set features.Set,
	progress parallel.Progress) error {
	comparing := 0.4 / float64(1+r.Settings.Permutations)
	onGram := r.wantsGram(rows.X, set)
	if !onGram {
		comparing = 0
	}
	l, err := r.newLearner(ctx, rows, set, progress.Part(0, comparing))
	if err != nil {
		return err
	}
	if l, err = r.withStandIns(ctx, l, rows, set); err != nil {
		return err
	}
	labels := len(r.Labels)
	for _, label := range r.Labels {
		r.Detectors = append(r.Detectors, Detector{
			Label: label.Name, Features: set.Name, Scores: unscored(r.faces.Len()), Converged: true,
		})
	}
	detectors := r.Detectors[len(r.Detectors)-labels:]
	validations := make([]*validation, labels)
	ticks := labels
	if !onGram {
		ctx = withinMemory(ctx, rows.X)
	}
	together := r.foldsTogether(onGram)
	abreast := labels // a label's turns come one by one, and each uses the label's share of the cores
	if together == 1 {
		abreast = parallel.Workers()
	}
	for i, label := range r.Labels {
		validations[i] = r.newValidation(parallel.Shared(ctx, abreast), l, label.Truth, r.folds[i])
		ticks += r.folds[i].Count * (1 + r.Settings.Permutations)
	}
	r.handOn(validations, set.IsBank() && !onGram)
	tick := progress.Part(comparing, 1).Counter("Training", ticks)
	turns := lists.Map(validations, func(v *validation) [][]int { return v.turns(together) })
	err = parallel.For(parallel.Limited(ctx, abreast), labels*(1+r.mostFolds()), func(n int) error {
		label := n % labels
		turn := n / labels
		if turn >= len(turns[label]) {
			return nil
		}
		return r.test(&detectors[label], validations[label], turns[label][turn], tick)
	})
	if err != nil {
		return err
	}
	err = r.finishAll(ctx, detectors, validations, set)
	for i := 0; err == nil && i < labels && r.Settings.Permutations > 0; i++ {
		err = r.permute(ctx, &detectors[i], l, together, tick)
	}
	if err == nil {
		r.live.Flush()
	}
	return err
}

// handOn gives validations the last bank's machines, and has them keep theirs for the next, if they are of that kind.
func (r *run) handOn(validations []*validation, isLike bool) {
	const mostKept = 1 << 24 // scores
	earlier := r.lastBank
	r.lastBank = nil
	if !isLike || r.solves()*r.faces.Len() > mostKept {
		return
	}
	for label, v := range validations {
		if earlier != nil {
			v.earlier = earlier[label]
		}
		v.keepsAll = true
		r.lastBank = append(r.lastBank, v.machines)
	}
}

// test gives a detector the held-out scores of some folds.
func (r *run) test(d *Detector, v *validation, folds []int, tick func()) error {
	machines, err := v.holdOut(folds)
	if err != nil {
		return err
	}
	for i, m := range machines {
		if folds[i] == v.nobody() || v.keepsAll {
			v.machines[folds[i]] = m
		}
		r.live.Update(func() {
			collect(d.Scores, m.Solution, v.y, v.folds, folds[i])
			d.Converged = d.Converged && m.Converged
		})
		tick()
	}
	return nil
}

func (r *run) finishAll(ctx context.Context, detectors []Detector, validations []*validation, set features.Set) error {
	wholes := lists.Map(validations, func(v *validation) trained { return v.machines[v.nobody()] })
	scorers, err := scorersOf(ctx, wholes)
	if err != nil {
		return err
	}
	return parallel.For(ctx, len(detectors), func(i int) error {
		r.finish(&detectors[i], wholes[i], scorers[i], set)
		return nil
	})
}

// finish measures a detector, and brings its weights back to where a new photo needs no transform (section 5.2).
func (r *run) finish(into *Detector, whole trained, scorer svm.Scorer, set features.Set) {
	d := *into
	ranking := r.Ranking(&d)
	curve := ranking.Curve()
	d.EER, d.Threshold = curve.EER()
	d.AUC = curve.AUC()
	d.Interval = r.Bootstrap().EER(ranking)
	d.Finished = true
	d.C = whole.c
	d.Weights, d.Bias = scorer.Weights, scorer.Offset
	if set.Linear() {
		fourier.NewPlan(r.faces.W, r.faces.H).Hartley(d.Weights, d.Weights)
	}
	if set.Name == features.Learned {
		d.S = whole.rows.S
	}
	r.live.Update(func() { *into = d })
}
