package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
)

// The faces of the made-up studies, and what every rater thinks of each, give or take a point.
var (
	studyFaces = strings.Fields("ash birch cedar elm fir hazel oak pine")
	calm       = []int{2, 8, 7, 3, 5, 6, 2, 4}
	tired      = []int{7, 3, 8, 2, 2, 8, 4, 5}
)

const (
	studyRaters = 6
	calmMeans   = "2,8,7,3,5,6,2,4"
	tiredMeans  = "7,3,8,2,2,8,4,5"
)

// trial is one rater's look at one face.
type trial struct{ rater, face int }

// off is the rater's error. The errors about one face sum to nothing.
func (t trial) off() int   { return (t.rater+t.face)%3 - 1 }
func (t trial) calm() int  { return calm[t.face] + t.off() }
func (t trial) tired() int { return tired[t.face] - t.off() }

func (t trial) fill(pattern string) string {
	isOdd := t.rater%2 == 1
	either := func(even, odd any) string {
		if isOdd {
			return fmt.Sprint(odd)
		}
		return fmt.Sprint(even)
	}
	return strings.NewReplacer("$rater", fmt.Sprint(t.rater+1), "$face", studyFaces[t.face], "$n", fmt.Sprint(t.face+1),
		"$beside", studyFaces[(t.face+1)%len(studyFaces)], "$calm", fmt.Sprint(t.calm()), "$tired",
		fmt.Sprint(t.tired()),
		"$side", either("plain", "flipped"), "$mirrored", either(t.calm(), 10-t.calm()),
		"$ends", either("tense,quiet", "quiet,tense"),
		"$either", either(t.calm(), t.tired()), "$group", either("red", "blue"),
		"$one", either(t.calm(), ""), "$other", either("", t.calm()),
		"$key", fmt.Sprint(48+t.calm()), "$colour", []string{"teal", "pink"}[(t.rater+t.face/2)%2],
	).Replace(pattern)
}

// perRater makes the photos, and for each rater a file: its header, then each part's pattern for every face.
// A part without $face or $n is written once. Files of one name are written one below another.
func perRater(name, header string, parts ...string) tree {
	files := tree{strings.Join(studyFaces, ".png ") + ".png": ""}
	for rater := range studyRaters {
		file := trial{rater: rater}.fill(name)
		files[file] = cmp.Or(files[file], header+"\n")
		for _, part := range parts {
			for face := range studyFaces {
				if face == 0 || strings.Contains(part, "$face") || strings.Contains(part, "$n") {
					files[file] += trial{rater, face}.fill(part) + "\n"
				}
			}
		}
	}
	return files
}

func (files tree) and(more tree) tree {
	maps.Copy(files, more)
	return files
}

func (files tree) changingLog(change func(string) string) tree {
	files["t.csv"] = change(files["t.csv"])
	return files
}

func plainLog() tree { return perRater("t.csv", "rater,image,rating", "$rater,$face.png,$calm") }

// doubtful lists logs that must not be read without a question, the replies, and the labels that these give.
func doubtful() map[string]struct {
	files         tree
	replies, want []string
} {
	numbered := tree{"1.png 2.png 3.png 4.png 5.png 6.png 7.png 8.png": ""}
	unnamed := func(files tree) tree {
		delete(files, strings.Join(studyFaces, ".png ")+".png")
		return files
	}
	saved := perRater("p$rater.csv", "image,rating", "$face.png,$calm", "x$rater.png,1")
	return map[string]struct {
		files         tree
		replies, want []string
	}{
		"an upload's prefix": {
			perRater("t.csv", "rater,image,rating", "$rater,up/a$n-$face.png,$calm"),
			[]string{"Yes"}, []string{"rating: " + calmMeans},
		},
		"a counter that fits numbered photos": {
			unnamed(perRater("t.csv", "step,rater,rating", "$n,$rater,$calm")).and(numbered),
			[]string{"Yes"}, []string{"rating: " + calmMeans},
		},
		"two photos": {
			perRater("t.csv", "rater,left,right,rating", "$rater,$beside.png,$face.png,$calm"),
			[]string{"in right alone"}, []string{"rating: " + calmMeans},
		},
		"a file saved twice": {
			saved.and(tree{"p1 (1).csv": saved["p1.csv"]}), []string{"leave out p1 (1).csv"},
			[]string{"rating: " + calmMeans},
		},
		"a last row cut short": {
			perRater("t.csv", "rater,image,rating,x", "$rater,$face.png,$calm,0").
				changingLog(func(log string) string { return log + "9,ash.png,7" }),
			[]string{"leave out"}, []string{"rating: " + calmMeans},
		},
		"a question on the loop's row": {
			perRater("$rater.csv", "image,s.response,Task,expName,s.rt",
				"$face.png,$calm,,x,$rater", ",,quiet,x,", "$face.png,$tired,,x,$rater", ",,sleepy,x,"),
			[]string{"Task"}, []string{"quiet s.response: " + calmMeans, "sleepy s.response: " + tiredMeans},
		},
		"a question in the files' names": {
			perRater("quiet_$rater.csv", "rater,image,rating", "a$rater,$face.png,$calm").
				and(perRater("sleepy_$rater.csv", "rater,image,rating", "b$rater,$face.png,$tired")),
			[]string{"quiet"}, []string{"quiet rating: " + calmMeans, "sleepy rating: " + tiredMeans},
		},
		"a question for each group of raters": {
			perRater("t.csv", "rater,arm,image,rating", "$rater,$group,$face.png,$either"),
			[]string{"arm"}, []string{"red rating: " + calmMeans, "blue rating: " + tiredMeans},
		},
		"a mirrored scale": {
			perRater("t.csv", "rater,side,image,rating", "$rater,$side,$face.png,$mirrored"),
			[]string{"is flipped"}, []string{"rating: " + calmMeans},
		},
		"scales whose ends change places": {
			perRater("t.csv", "rater,from,to,image,rating", "$rater,$ends,$face.png,$mirrored",
				"$rater,awake,sleepy,$face.png,$tired"),
			[]string{"from is at 1"},
			[]string{"tense to quiet rating: " + calmMeans, "awake to sleepy rating: " + tiredMeans},
		},
		"a mirrored scale that nothing marks": {
			perRater("t.csv", "rater,image,rating", "$rater,$face.png,$mirrored"),
			[]string{"for these"}, []string{"rating: " + calmMeans},
		},
		"one answer in two columns": {
			perRater("t.csv", "rater,image,a.response,b.response", "$rater,$face.png,$one,$other",
				"1$rater,$face.png,$other,$one").
				changingLog(strings.NewReplacer("\n1,a", "\n11,a", "\n11,a", "\n1,a", "\n2,a", "\n12,a",
					"\n12,a", "\n2,a").Replace),
			[]string{"one answer"}, []string{"answer: " + calmMeans},
		},
		"the codes of number keys": {
			perRater("$rater.csv", "stimulus,key_press,time_elapsed", "$face.png,$key,$rater$n"),
			[]string{"49 is 1"}, []string{"key_press: " + calmMeans},
		},
		"an answer on the next screen too": {
			perRater("$rater.csv", "stimulus,response,trial_type,time_elapsed",
				"$face.png,$calm,look,$rater\nHow sleepy?,$tired,ask,$rater"),
			[]string{"use them", "trial_type"}, []string{"look response: " + calmMeans, "ask response: " + tiredMeans},
		},
		"an answer under an odd name": {
			perRater("$rater.csv", "image,s.response,urteil,expName,participant", "$face.png,$calm,$tired,x,$rater"),
			[]string{"urteil"}, []string{"urteil: " + tiredMeans},
		},
		"a condition that is no answer": {
			perRater("t.csv", "rater,image,cue,rating", "$rater,$face.png,$colour,$calm"),
			[]string{"drop cue"}, []string{"rating: " + calmMeans},
		},
		"a slip far off the scale": {
			plainLog().changingLog(func(log string) string { return log + "9,ash.png,55\n" }),
			[]string{"55 is no answer"}, []string{"rating: " + calmMeans},
		},
		"a code among fractions": {
			numbered.and(tree{"t.csv": "file,v\n1,-0.9\n2,0.5\n3,-2\n4,0.1\n5,0.8\n6,-2\n7,0.3\n8,-0.4\n"}),
			[]string{"-2 is no answer"}, []string{"v: -0.9,0.5,,0.1,0.8,,0.3,-0.4"},
		},
		"a person whose photos another column tells apart": {
			tree{
				"ann_glad.png ann_sad.png bob_glad.png bob_sad.png": "",
				"t.csv": "rater,model,mood,rating\nx,ann,glad,7\nx,ann,sad,1\nx,bob,glad,6\nx,bob,sad,2\n" +
					"y,ann,glad,5\ny,ann,sad,1\ny,bob,glad,6\ny,bob,sad,4\n",
			},
			[]string{"also go by mood"}, []string{"rating: 6,1,6,3"},
		},
		"models whom each lab numbers from 1": {
			tree{
				"north_1_a.png north_1_b.png north_2_a.png south_1_a.png south_2_a.png south_2_b.png": "",
				"t.csv": "lab,model,age\nnorth,1,20\nnorth,2,31\nsouth,1,45\nsouth,2,52\n",
			},
			[]string{"also go by lab", "its own people"},
			[]string{"age: 20,20,31,45,52,52", "subject: 1_north,1_north,2_north,1_south,2_south,2_south"},
		},
		"models whom each lab numbers from 1, in names that the user has cut": {
			tree{
				"north_1.png north_2.png south_1.png south_2.png": "",
				reading.DefaultFile: "version = 1\n[[name]]\ncolumn = 'lab'\nfields = [1, 1]\n" +
					"[[name]]\ncolumn = 'model'\nfields = [2, 2]\n",
				"t.csv": "lab,number,age\nnorth,1,20\nnorth,2,31\nsouth,1,45\nsouth,2,52\n",
			},
			[]string{"lab is lab, and number is model", "its own people"},
			[]string{"age: 20,31,45,52", "subject: north_1,north_2,south_1,south_2"},
		},
		"raters who share a few faces": {
			plainLog().changingLog(func(string) string {
				return "image,rating\nash.png,1\nash.png,3\nbirch.png,7\nbirch.png,9\ncedar.png,6\ncedar.png,8\n" +
					"elm.png,3\nfir.png,5\nhazel.png,6\noak.png,2\npine.png,4\n"
			}),
			[]string{"combine"}, []string{"rating: " + calmMeans},
		},
	}
}

func TestWhatDoesNotFitIsHeldBackUntilItIsSettled(t *testing.T) {
	for name, c := range doubtful() {
		t.Run(name, func(t *testing.T) {
			root := c.files.write(t)
			unasked := open(t, root, Options{})
			for _, doubt := range unasked.Import.Doubts() {
				if _, err := unasked.Column(doubt.Held()); err == nil || doubt.Held() == "" && hasRatings(unasked) {
					t.Errorf("a label is given in spite of: %s", doubt.Text)
				}
			}
			settled := replying(t, root, c.replies...)
			expect(t, settled, c.want...)
			expectSameByFile(t, unasked)
			expectSameByFile(t, settled)
		})
	}
}

func hasRatings(d *dataset.Dataset) bool {
	return slices.ContainsFunc(d.Columns, func(c dataset.Column) bool { return c.Ratings != nil })
}

// expectSameByFile checks that the reading which is written gives the same labels, and leaves the same doubts open.
func expectSameByFile(t *testing.T, d *dataset.Dataset) {
	t.Helper()
	var text bytes.Buffer
	must(t, reading.Write(&text, d.Import.Reading, d.Import.Tables))
	path := filepath.Join(t.TempDir(), reading.DefaultFile)
	must(t, os.WriteFile(path, text.Bytes(), 0o600))
	again := open(t, d.Root, Options{File: path})
	if again.Stamp() != d.Stamp() || len(again.Import.Doubts()) != len(d.Import.Doubts()) {
		t.Errorf("another dataset came of:\n%s\nwith the notes %q", &text, again.Import.Notes)
	}
}

// A study with nothing wrong has raters who differ in mean, spread and care, and columns that say nothing.
func TestSoundStudiesAreSeldomAskedAbout(t *testing.T) {
	const studies = 100
	asked := 0
	for seed := range uint64(studies) {
		random := rand.New(rand.NewPCG(seed, 1))
		truth := make([]float64, 12+random.IntN(29))
		files := tree{}
		for face := range truth {
			truth[face] = random.NormFloat64()
			files[fmt.Sprintf("face%d.png", face)] = ""
		}
		log := "participant,sex,hand,block,image,side,rating,rt\n"
		for rater := range 3 + random.IntN(25) {
			mean, spread, noise := 4+0.7*random.NormFloat64(), 0.5+random.Float64(), 0.5+random.Float64()
			sex, hand := []string{"female", "male"}[random.IntN(2)], []string{"left", "right"}[random.IntN(2)]
			for n, face := range random.Perm(len(truth)) {
				rating := min(7, max(1, math.Round(mean+spread*(truth[face]+noise*random.NormFloat64()))))
				log += fmt.Sprintf("%d,%s,%s,%d,face%d.png,%s,%g,%d\n", rater, sex, hand, n/8, face,
					[]string{"top", "bottom"}[random.IntN(2)], rating, 400+random.IntN(900))
			}
		}
		files["t.csv"] = log
		for _, doubt := range files.open(t).Import.Doubts() {
			t.Log(seed, doubt.Text)
			asked++
		}
	}
	if asked > studies/25 {
		t.Errorf("%d of %d sound studies were asked about", asked, studies)
	}
}

func TestCodesOfCategoriesAreNotAveraged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := tree{"t.csv": "rater,image,response\n"}
	var want []string
	for face := range 12 {
		files[fmt.Sprintf("f%d.png", face)] = ""
		want = append(want, fmt.Sprint(1+face%6))
		for rater := range 15 {
			answer := 1 + face%6
			if random.IntN(3) == 0 {
				answer = 1 + random.IntN(6)
			}
			files["t.csv"] += fmt.Sprintf("%d,f%d.png,%d\n", rater, face, answer)
		}
	}
	expect(t, replying(t, files.write(t), "commonest"), "response: "+strings.Join(want, ","))
}

func TestAnAbsentPhotoLendsNoAnswer(t *testing.T) {
	for name, rows := range map[string]string{
		"on its own row":     "$rater,$face,$calm\n$rater,gone$n,$tired",
		"on the next screen": "$rater,$face,\n$rater,scale,$calm\n$rater,$face,\n$rater,gone$n,\n$rater,scale,$tired",
	} {
		t.Run(name, func(t *testing.T) {
			root := perRater("t.csv", "rater,image,rating", rows).write(t)
			d := open(t, root, Options{}.WithTable(reading.Table{
				Files: []string{"t.csv"}, Rows: reading.Trials, Photo: []reading.Key{{Column: "image"}},
				Rater: []string{"rater"}, Answers: []reading.Answer{{Column: "rating"}}, LaterScreens: 1,
			}))
			expect(t, d, "rating: "+calmMeans, "note: matched no photo: gone1")
		})
	}
}

func TestAReplyNamesAllThatItDrops(t *testing.T) {
	d := perRater("t.csv", "rater,image,cue,ruhig,matt,rt", "$rater,$face.png,$colour,$calm,$tired,9$n$rater").open(t)
	for _, reply := range d.Import.Doubts()[0].Replies[:2] {
		for _, column := range []string{"cue", "ruhig", "matt"} {
			if !strings.Contains(reply.Text, column) {
				t.Errorf("%q does not name %s", reply.Text, column)
			}
		}
	}
}

func TestPooledQuestionsAreSettledBeforeRatersAreReversed(t *testing.T) {
	// One arm of three is asked how tense each face is, and the others how calm.
	files := plainLog()
	files["t.csv"] = "rater,arm,image,rating\n"
	for rater := range 9 {
		for face, name := range studyFaces {
			arm, rating := []string{"red", "blue", "teal"}[rater%3], trial{rater, face}.calm()
			if arm == "red" {
				rating = 14 - rating
			}
			files["t.csv"] += fmt.Sprintf("%d,%s,%s.png,%d\n", rater, arm, name, rating)
		}
	}
	if text := files.open(t).Import.Doubts()[0].Text; !strings.Contains(text, "change with arm") {
		t.Error(text)
	}
}

func TestAMissingHeaderIsNamed(t *testing.T) {
	expect(t, tree{"a.png b.png": "", "t.csv": "a.png,4\nb.png,7\n"}.open(t), "note: t.csv has no header")
}

func TestAFactThatDiffersIsNotSaidNeverTo(t *testing.T) {
	files := tree{"t.csv": "rater,image,look,rating\n"}
	for face := range 30 {
		files[fmt.Sprintf("f%d.png", face)] = ""
		for rater := range 4 {
			look := []string{"glad", "grim"}[(face+max(0, rater-face/4))%2]
			files["t.csv"] += fmt.Sprintf("%d,f%d.png,%s,%d\n", rater, face, look, 1+face%6+(rater+face/6)%2)
		}
	}
	d := open(t, files.write(t), Options{}.WithTable(reading.Table{
		Files: []string{"t.csv"}, Rows: reading.Trials, Photo: []reading.Key{{Column: "image"}},
		Rater: []string{"rater"}, Answers: []reading.Answer{{Column: "rating"}}, Facts: []string{"look"},
	}))
	text := d.Import.Doubts()[0].Text
	if !strings.Contains(text, "rows differ in look") || strings.Contains(text, "never differ") {
		t.Error(text)
	}
}
