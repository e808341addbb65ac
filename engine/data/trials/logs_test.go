package trials_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/data/reading"
)

var (
	people = []string{"ann", "bob", "cat", "dan", "eve", "fay"}
	// scores has a row for each rater and a column for each of the people.
	scores = [][]int{{1, 7, 2, 6, 3, 4}, {1, 7, 3, 5, 1, 6}, {1, 7, 4, 6, 2, 7}, {5, 3, 4, 7, 2, 5}}
)

const (
	means    = "2,6,3.25,6,2,5.5"
	reversed = "6,2,4.75,2,6,2.5" // the means of 8 - score
	named    = "ann.png bob.png cat.png dan.png eve.png fay.png"
	numbered = "001.png 002.png 003.png 004.png 005.png 006.png"
)

type files map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// drawnFace returns the content of one of the demo's photos.
func drawnFace(t *testing.T) []byte {
	d, err := importer.Open(t.Context(), demotest.Folder(t, 2), importer.Options{})
	must(t, err)
	content, err := os.ReadFile(filepath.Join(d.Root, d.Faces[0].File))
	must(t, err)
	return content
}

func (f files) write(t *testing.T, photos string, face []byte) string {
	root := t.TempDir()
	save := func(name string, content []byte) {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, content, 0o600))
	}
	for name := range strings.FieldsSeq(photos) {
		save(name, face)
	}
	for name, content := range f {
		save(name, []byte(content))
	}
	return root
}

// fill writes a pattern for one rater and face.
func fill(pattern string, rater, face int) string {
	score := scores[rater][face]
	return strings.NewReplacer("$rater", fmt.Sprint(rater+1), "$name", people[face], "$n", fmt.Sprint(face+1),
		"$score", fmt.Sprint(score), "$reverse", fmt.Sprint(8-score), "$sex", "fmfmff"[face:face+1],
		"$time", fmt.Sprint(500+37*face+11*rater)).Replace(pattern)
}

// across repeats a pattern for each face.
func across(pattern string, rater int) string {
	var text strings.Builder
	for face := range people {
		text.WriteString(fill(pattern, rater, face))
	}
	return text.String()
}

// all writes, for each rater, an opening and then a pattern for each face.
func all(opening, pattern string) string {
	var text strings.Builder
	for rater := range scores {
		text.WriteString(fill(opening, rater, 0) + across(pattern, rater))
	}
	return text.String()
}

// each makes a file for each rater.
func each(name, opening, pattern string) files {
	f := files{}
	for rater := range scores {
		f[fill(name, rater, 0)] = fill(opening, rater, 0) + across(pattern, rater)
	}
	return f
}

func (f files) and(name, content string) files {
	f[name] = content
	return f
}

func labelsOf(d *dataset.Dataset) string {
	var labels []string
	for _, c := range d.Columns {
		labels = append(labels, c.Name+": "+strings.Join(c.Values, ","))
	}
	if d.Identity() != dataset.IdentityUnknown {
		subjects, _ := d.Column("subject")
		labels = append(labels, "subject: "+strings.Join(subjects.Values, ","))
	}
	return strings.Join(labels, "; ")
}

var anchors = strings.NewReplacer(",1", ",1 - Not at all", ",7", ",7 - Very")

var logCases = []struct {
	name, photos string
	files        files
	labels, note string
}{
	{"a file for each rater", named,
		each("data/$rater_faces.csv",
			"image,slider.response,participant,expName,\n",
			"$name.png,$score,$rater,faces,\n"),
		"slider.response: " + means, "24 answers from 4 raters"},
	{"PsychoPy with instructions, a practice loop and a session cut short", named,
		each("data/$rater.csv",
			"image,sex,prac.thisRepN,trials.thisRepN,trials.thisN,go.keys,face.started,key.keys,key.rt,"+
				"participant,age,expName,\n"+
				",,,,,space,,,,$rater,2$rater,faces,\nstim\\bob.png,m,0,,,,3.5,['1'],0.9,$rater,2$rater,faces,\n",
			"stim\\$name.png,$sex,,0,$n,space,$time.5,num_$score,0.$time,$rater,2$rater,faces,\n").
			and("data/5.csv", "go.keys,participant,expName,\nspace,5,faces,\n"),
		"sex: f,m,f,m,f,f; key.keys: " + means, "4 practice trials"},
	{"one rater", named,
		files{"s.csv": "image,trials.thisN,trials.thisRepN,slider.response,subject\n" +
			across("$name.png,$n,0,$score,7\n", 0)},
		"slider.response: 1,7,2,6,3,4", "6 answers from 1 rater"},
	{"the face's subject beside the rater", named,
		each("$rater.csv",
			"image,subject,slider.response,participant,expName\n",
			"$name.png,$sex,$score,$rater,faces\n"),
		"slider.response: " + means + "; subject: f,m,f,m,f,f", "4 raters"},
	{"practice rows", named,
		files{"t.csv": "rater,phase,image,rating\n" +
			all("$rater,practice,ann.png,4\n", "$rater,main,$name.png,$score\n")},
		"rating: " + means, "4 practice trials"},
	{"a rater who answers twice weighs the same", named,
		files{"t.csv": "subject,trial,image,rating\n" +
			all("", "$rater,$n,$name.png,$score\n") +
			across("4,1$n,$name.png,$score\n", 3)},
		"rating: " + means, "30 answers from 4 raters"},
	{"two questions in one column", named,
		files{"t.csv": "participant,block,image,rating\n" +
			all("", "$rater,trust,$name.png,$score\n$rater,threat,$name.png,$reverse\n")},
		"trust rating: " + means + "; threat rating: " + reversed, ""},
	{"two questions in two files", named,
		files{
			"dominance.csv": "id,image,rating\n" + all("", "$rater,$name.png,$score\n"),
			"warmth.csv":    "id,image,rating\n" + all("", "$rater,$name.png,$reverse\n"),
		},
		"dominance rating: " + means + "; warmth rating: " + reversed, ""},
	{"faces and raters by number", numbered,
		files{
			"t.csv": "participant,face,rating\n" + all("", "$rater,$n,$score\n"),
			"a.csv": "participant,age\n1,20\n2,30\n3,40\n4,50\n",
		},
		"rating: " + means, "about the raters"},
	{"a plain sheet from each coder", named,
		each("coder$rater/sheet.csv", "file,subject,trust\n", "$name.png,$name,$score\n"),
		"trust: " + means + "; subject: " + strings.Join(people, ","), "4 raters"},
	{"coders' yes and no", "a.png b.png c.png",
		files{"t.csv": "file,coder,smile,mood\na.png,x,yes,sad\na.png,y,1,Sad\na.png,z,no,calm\n" +
			"b.png,x,no,calm\nb.png,y,99,calm\nb.png,z,no,calm\nc.png,x,yes,sad\nc.png,y,no,calm\n"},
		"smile: 1,0,; mood: sad,calm,", "99 as a code"},
	{"jsPsych", named,
		each("data/$rater.csv",
			"rt,stimulus,response,trial_type,trial_index,time_elapsed,run_id\n"+
				"900,\"<p>Welcome,\npress a key</p>\",\" \",html-keyboard-response,0,900,$rater\n",
			"null,+,null,html-keyboard-response,$n,$time,$rater\n"+
				"$time,\"<img src=\"\"https://lab.example/img/$name.png?v=2\"\">\","+
				"$score,html-slider-response,$n,$time,$rater\n"),
		"response: " + means, "24 answers from 4 raters"},
	{"jsPsych asking on the next screen", named,
		files{"t.csv": "subject,rt,stimulus,response,trial_type,time_elapsed\n" + all("",
			"$rater,null,img/$name.png,null,image-keyboard-response,$time\n"+
				`$rater,$time,,"{""trust"":$score,""threat"":$reverse}",survey-likert,$time`+"\n")},
		"threat response: " + reversed + "; trust response: " + means, ""},
	{"Gorilla", named,
		files{"data_exp_1-v2_task-ab.csv": "Event Index,UTC Timestamp,Participant Public ID,Participant Private ID," +
			"Participant OS,Task Name,Trial Number,Screen Name,Zone Type," +
			"Reaction Time,Response,Correct,display,image\n" +
			all("1,$time,P$rater,90$rater,Mac,Faces,BEGIN TASK,,,,,0,,\n"+
				"2,$time,P$rater,90$rater,Mac,Faces,1,Screen 2,response_slider_endValue,$time,4,0,practice,bob.png\n",
				"3,$time,P$rater,90$rater,Mac,Faces,$n,Screen 1,fixation,500,,0,task,$name.png\n"+
					"4,$time,P$rater,90$rater,Mac,Faces,$n,Screen 2,response_slider,$time,4,0,task,$name.png\n"+
					"5,$time,P$rater,90$rater,Mac,Faces,$n,Screen 2,response_slider_endValue,"+
					"$time,$score,0,task,$name.png\n") +
			"END OF FILE\n"},
		"Response: " + means, "4 practice trials; 24 rows of fixation and other events"},
	{"two photos at once", named,
		files{"t.csv": "participant,left,right,key.keys,expName\n" +
			all("", "$rater,$name.png,ann.png,$score,x\n$rater,bob.png,$name.png,1,x\n")},
		"", "two photos at once"},
	{"Qualtrics with anchors", named,
		files{"t.csv": "StartDate,ResponseId" + across(",$name", 0) +
			"\nStart Date,Response ID" + across(",How attractive?", 0) +
			"\nx,y" + across(`,"{""ImportId"":""QID$n""}"`, 0) +
			anchors.Replace(all("\n2026-03-01,R_$rater", ",$score"))},
		"rating: " + means, "24 answers from 4 raters"},
	{"Qualtrics with a loop, timers and a preview", numbered,
		files{"t.csv": "StartDate,Status,Progress,Q1" + across(",1$n_Q2,1$n_Q3_Page Submit", 0) +
			"\nStart Date,Response Type,Progress,Your age" +
			across(",https://lab.example/00$n.png - How trustworthy is this face?"+
				",https://lab.example/00$n.png - Timing - Page Submit", 0) +
			"\nx,x,x,x" + across(`,"{""ImportId"":""$n_QID2""}",x`, 0) +
			"\n2026-03-01,Survey Preview,100,1" + across(",1,0.5", 0) +
			all("\n2026-03-01,IP Address,100,2$rater", ",$score,2.$time")},
		"trustworthy: " + means, "6 answers from previews"},
	{"words in place of a scale's ends", named,
		files{"t.csv": "rater" + across(",$name", 0) +
			strings.NewReplacer(",1", ",Not at all", ",7", ",Very").Replace(all("\nr$rater", ",$score"))},
		"rating: ,,,,,", "Export the answers as numbers"},
	{"missing codes", named,
		files{"t.csv": "rater" + across(",$name", 0) + all("\n$rater", ",$score") + "\n5,,-99,,-99,999,don't know"},
		"rating: " + means, "-99 as a code for no answer (2 cells)"},
	{"SPSS with two traits and a questionnaire", numbered,
		files{"t.csv": "participant,BDI_1,BDI_2,BDI_3,BDI_4" + across(",attr_$n,dom_$n", 0) +
			all("\n$rater,0,1,2,3", ",$score,$reverse")},
		"attr: " + means + "; dom: " + reversed, ""},
	{"a questionnaire about the people shown", numbered,
		files{"t.csv": "face,BDI_1,BDI_2,BDI_3\n" + across("$n,$score,0,1\n", 0)},
		"BDI_1: 1,7,2,6,3,4; BDI_2: 0,0,0,0,0,0; BDI_3: 1,1,1,1,1,1", ""},
	{"Google Forms", named,
		files{"t.csv": "Timestamp" + across(",How dominant is each face? [$name]", 0) +
			all("\n2026/03/0$rater", ",$score")},
		"dominant: " + means, ""},
	{"a sheet on its side", named,
		files{"t.csv": "measure" + across(",$name", 0) +
			"\nage" + across(",2$n", 0) +
			"\ntrust" + across(",$score", 0)},
		"age rating: 21,22,23,24,25,26; trust rating: 1,7,2,6,3,4", ""},
	{"trials numbered under id", named,
		files{
			"x.csv": "id,image,rating\n1,ann.png,1\n2,bob.png,2\n",
			"y.csv": "id,image,rating\n1,ann.png,1\n2,bob.png,2\n",
			"z.csv": "id,image,rating\n1,bob.png,5\n2,ann.png,4\n",
		},
		"rating: 2,3,,,,", "3 raters"},
	{"a sheet of means with reaction times", named,
		files{"t.csv": "file,subject,rating,rt\n" + across("$name.png,$name,$score,$n\n", 0)},
		"rating: 1,7,2,6,3,4; rt: 1,2,3,4,5,6; subject: " + strings.Join(people, ","), ""},
	{"raters who each saw other faces", named,
		files{"t.csv": "file,subject,rating,rt\n" + across("$name.png,$sex,$score,$n\n", 0)},
		"", "about the trial or who answered"},
	{"a survey that names no photo", numbered,
		files{"t.csv": "StartDate" + across(",Q$n", 0) +
			"\nStart Date" + across(",How warm?", 0) +
			all("\n2026-03-01", ",$score")},
		"", "does not say which photo"},
	{"an older copy", named,
		files{
			"a.csv":     "file,v\n" + across("$name.png,$score\n", 0),
			"a_old.csv": "file,v\n" + across("$name.png,$n\n", 0),
		},
		"v: 1,7,2,6,3,4", "would overrule"},
	{"a column for each rater", "a.png b.png",
		files{"t.csv": "file,sex,Rater 1,Rater 2,Rater 3\na.png,f,1,2,-99\nb.png,m,4,5,6\n"},
		"sex: f,m; rating: 1.5,5", "5 answers from 3 raters"},
}

func TestLogs(t *testing.T) {
	face := drawnFace(t)
	for _, c := range logCases {
		t.Run(c.name, func(t *testing.T) {
			d, err := importer.Open(t.Context(), c.files.write(t, c.photos, face), importer.Options{})
			must(t, err)
			got := labelsOf(d)
			notes := strings.Join(d.Import.Notes, "\n")
			if got != c.labels || !strings.Contains(notes, c.note) || len(d.Import.UnmatchedRows) > 0 {
				t.Errorf("got  %s\nwant %s\nwith a note on %q among:\n%s", got, c.labels, c.note, notes)
			}
		})
	}
}

func TestTheUserOverrulesAReading(t *testing.T) {
	root := files{"t.csv": "subject,phase,image,rating\n" +
		"1,practice,a.png,7\n1,main,a.png,1\n2,main,a.png,2\n3,main,a.png,2\n" +
		"1,main,b.png,3\n2,main,b.png,9\n3,main,b.png,3\n"}.write(t, "a.png b.png", drawnFace(t))
	var options importer.Options
	expect := func(want string) *dataset.Dataset {
		t.Helper()
		stored, err := json.Marshal(options)
		must(t, err)
		var restored importer.Options
		must(t, json.Unmarshal(stored, &restored))
		d, err := importer.Open(t.Context(), root, restored)
		must(t, err)
		if labelsOf(d) != want {
			t.Fatalf("with %s: got %s, want %s", stored, labelsOf(d), want)
		}
		return d
	}
	omissions := expect("rating: 1.666667,5").Import.Accounts[0].Omissions
	options = options.WithLabel("rating", reading.Label{Kind: reading.Categories})
	expect("rating: 2,3")
	options = options.WithLabel("rating", reading.Label{}.Leaving(omissions[0].Key(),
		false).Leaving(omissions[1].Key(), true))
	ratings := expect("rating: 2.666667,3").Columns[0].Ratings

	var answers []string
	for _, a := range ratings.Answers {
		face := slices.Index(ratings.ItemOf, a.Item)
		answers = append(answers, fmt.Sprint(face, ":", ratings.Raters[a.Rater], "=", ratings.Numbers[a.Level]))
	}
	slices.Sort(answers)
	got := strings.Join(answers, " ")
	if got != "0:1=1 0:1=7 0:2=2 0:3=2 1:1=3 1:3=3" {
		t.Errorf("the answers kept are %s", got)
	}
	_, err := importer.Open(t.Context(), root, importer.Options{Subject: "subject"})
	if err == nil || !strings.Contains(err.Error(), "who rated") {
		t.Errorf("choosing the rater as the subject gave %v", err)
	}
}
