package importer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/lists"
)

const sheetFaces = 24

// sheetOf has the photos f0.png to f23.png, and a row for each in that order. The cells follow the photo's name.
func sheetOf(header string, cells func(face int) string) tree {
	return sheetInOrder(lists.UpTo(sheetFaces), header, cells)
}

func shuffledSheet(header string, cells func(face int) string) tree {
	return sheetInOrder(rand.New(rand.NewPCG(1, 2)).Perm(sheetFaces), header, cells)
}

func sheetInOrder(order []int, header string, cells func(face int) string) tree {
	files := tree{"t.csv": "file," + header + "\n"}
	for _, face := range order {
		files[fmt.Sprintf("f%d.png", face)] = ""
		files["t.csv"] += fmt.Sprintf("f%d.png,%s\n", face, cells(face))
	}
	return files
}

// cycling goes through some cells again and again.
func cycling(cells ...string) func(int) string {
	return func(face int) string { return cells[face%len(cells)] }
}

// scattered differs for each of a sheet's faces, in no order.
func scattered(face int) int { return face * 7 % sheetFaces }

// survey has a column for each of the photos f0.png to f11.png, and a row for each name.
func survey(corner string, names []string, answer func(rater, face int) float64) tree {
	files := tree{"t.csv": corner}
	for face := range 12 {
		files[fmt.Sprintf("f%d.png", face)] = ""
		files["t.csv"] += fmt.Sprintf(",f%d.png", face)
	}
	for rater, name := range names {
		files["t.csv"] += "\n" + name
		for face := range 12 {
			files["t.csv"] += fmt.Sprintf(",%g", answer(rater, face))
		}
	}
	return files
}

var nineRaters = strings.Fields("r1 r2 r3 r4 r5 r6 r7 r8 r9")

func surveyed(rater, face int) float64 { return float64(onScale(rater, face)) }

func (files tree) with(more tree) tree {
	for name, content := range more {
		files[name] = content
	}
	return files
}

// numbered has the photos that a pattern names, and a row for each of as many numbers.
func numbered(pattern string, photos, rows int, header string) tree {
	files := tree{"t.csv": header + "\n"}
	for n := 1; n <= photos; n++ {
		files[strings.ReplaceAll(pattern, "#", fmt.Sprint(n))] = ""
	}
	for n := 1; n <= rows; n++ {
		files["t.csv"] += fmt.Sprintf("%d,%d\n", n, 20+n*7%11)
	}
	return files
}

type openClaim struct {
	files tree
	cause string
	held  string // a label that the reading would give
}

func (c openClaim) check(t *testing.T) {
	root := c.files.write(t)
	d := open(t, root, Options{})
	doubts := d.Import.Doubts()
	if len(doubts) != 1 || !strings.Contains(doubts[0].Text, c.cause) {
		t.Fatalf("the notes are %q", d.Import.Notes)
	}
	if d.ColumnIndex(c.held) >= 0 {
		t.Errorf("%s is given in spite of: %s", c.held, doubts[0].Text)
	}
	if _, err := replying(t, root, "Yes").Column(c.held); err != nil {
		t.Error(err)
	}
}

func TestASheetMustBearOutItsClaims(t *testing.T) {
	const asTrials = "look like someone's trials"
	seconds := func(face int) string { return fmt.Sprintf("%d,%d.5", face%2, scattered(face)) }
	for name, c := range map[string]openClaim{
		"a time beside a rating":  {sheetOf("trust,trustRT", seconds), asTrials, "trustRT"},
		"times in a random order": {shuffledSheet("calm,dauer", seconds), asTrials, "dauer"},
		"keys in a random order":  {shuffledSheet("taste", cycling("f", "j")), asTrials, "taste"},
		"keys as a response":      {sheetOf("resp", cycling("f", "j")), asTrials, "resp"},
		"codes":                   {sheetOf("origin", cycling("2", "3", "5")), "may stand for categories", "origin"},
		"numbers and words": {sheetOf("x", cycling("1", "2", "3", "4", "5", "low", "top")),
			"partly numbers", "x"},
		"a mistaken decimal mark": {sheetOf("size", cycling("1.5", "2.5", "3.25", "4.5", "4125.5")),
			"many times", "size"},
		"participants' numbers":   {numbered("#.png", 12, 12, "participant,age"), "not about participants", "age"},
		"more people than photos": {numbered("s#_a.png s#_b.png", 12, 15, "id,age"), "not about participants", "age"},
		"a column without a name": {sheetOf("sex,", cycling("f,tall", "m,short")), "has no name for", "column3"},
		"a few people, or raters": {sheetOf("model,sex", cycling("vgg,f", "resnet,m")), "has few values", "sex"},
		"a photo among the header": {sheetOf("f0.png,f1.png,f2.png", cycling("a,b,c", "b,c,d")),
			"names photos too", "f0.png"},
		"a counter with gaps": {sheetOf("X", func(face int) string { return fmt.Sprint(5*face + face%3) }),
			"may be counters", "X"},
		"large whole numbers": {sheetOf("nr", func(face int) string { return fmt.Sprint(300 + 9*scattered(face)) }),
			"may be counters", "nr"},
	} {
		t.Run(name, c.check)
	}
}

func TestALogMustBearOutItsClaims(t *testing.T) {
	rated := func(rating func(rater, face int) int) func(int, int) string {
		return func(rater, face int) string { return fmt.Sprintf("f%d.png,%d", face, rating(rater, face)) }
	}
	withFact := func(fact func(int) string) func(int, int) string {
		return func(rater, face int) string { return rated(onScale)(rater, face) + "," + fact(face) }
	}
	const unlikeRatings = "unlike those of a rating scale"
	for name, c := range map[string]openClaim{
		"the right key": {study("rater,image,rating,key", withFact(cycling("f", "j"))), "about the trial", "key"},
		"times as the response": {study("rater,image,response", rated(func(rater, face int) int {
			return 400 + 90*face + 7*rater
		})), unlikeRatings, "response"},
		"a recoded point": {study("rater,image,rating", rated(func(rater, face int) int {
			return onScale(rater, face) + 2*min(1, onScale(rater, face)/4)
		})), "from 3 to 6", "rating"},
		"a rater with another scale": {study("rater,image,rating", rated(func(rater, face int) int {
			return onScale(rater, face) * (1 + 5*(rater/19))
		})), "Some raters (19)", "rating"},
		"two panels": {study("rater,image,rating", rated(func(rater, face int) int {
			return onScale(rater, (face*(1+4*(rater/10)))%12)
		})), "Half of the raters", "rating"},
		"a slider of choices": {study("rater,image,slider.response", rated(func(rater, face int) int {
			return 1 + (face/4+rater*rater*face%5/2)%4
		})), "categories or keys", "slider.response"},
		"every answer left out": {study("rater,image,rating,node", func(rater, face int) string {
			return fmt.Sprintf("f%d.png,%s", face, []string{"3,attention passed", ",start"}[rater/19])
		}), "A large part", "rating"},
		"measures in a survey": {survey("rater", nineRaters, func(rater, face int) float64 {
			return float64(face) + float64(rater)/16
		}), unlikeRatings, "rating"},
		"marks in a survey": {survey("rater", nineRaters, func(rater, face int) float64 {
			return min(1, float64(onScale(rater, face)/5))
		}), unlikeRatings, "rating"},
		"traits as rows": {survey("", strings.Fields("kind nice calm shy sly wry"), surveyed),
			"Each row is", "rating"},
		"a fact among raters": {survey("rater", append([]string{"sex"}, nineRaters...), surveyed),
			"faces: sex", "rating"},
	} {
		t.Run(name, c.check)
	}
}

func TestTablesThatDisagreeAreAskedAbout(t *testing.T) {
	scores := func(scale int) func(int) string {
		return func(face int) string { return fmt.Sprintf("%d.5", scale*scattered(face)) }
	}
	halves := slices.Collect(slices.Chunk(lists.UpTo(sheetFaces), sheetFaces/2))
	second := sheetInOrder(halves[1], "score", scores(10))
	second["u.csv"] = second["t.csv"]
	both := second.with(sheetInOrder(halves[0], "score", scores(1)))
	t.Run("on the scale", openClaim{both, "or scales", "score"}.check)

	later := sheetOf("sex,score", func(face int) string { return "f," + scores(2)(face) })
	root := sheetOf("score", scores(1)).with(tree{"u.csv": later["t.csv"]}).write(t)
	if d := replying(t, root, "another label"); len(d.Columns) != 3 {
		t.Errorf("the labels are %v", lists.Map(d.Columns, func(c dataset.Column) string { return c.Name }))
	}
}

func TestCleanTablesAreNotAskedAbout(t *testing.T) {
	body := func(face int) string {
		return fmt.Sprintf("%s,%d", cycling("patient", "control")(face), 150+2*scattered(face))
	}
	for name, c := range map[string]struct {
		files  tree
		labels string
	}{
		"measures in a random order": {shuffledSheet("group,height", body), "group height"},
		"round numbers":              {sheetOf("angle", cycling("0", "45", "90")), "angle"},
		"ranges":                     {sheetOf("age", cycling(`"(25, 32)"`, `"(38, 43)"`)), "age"},
		"votes":                      {sheetOf("a,b,c", cycling("7,0,3", "0,8,2", "4,6,0", "1,1,8")), "a b c"},
		"a photo for each number":    {numbered("#.png", 12, 12, "id,age"), "age"},
		"raters under their names":   {survey("rater", strings.Fields("ann bob cy di ed flo"), surveyed), "rating"},
		"a list and a row's number": {sheetOf("no,features,score", func(face int) string {
			return fmt.Sprintf("%d,[%d 2 3],%d.5", scattered(face), face, face%5)
		}), "score"},
	} {
		t.Run(name, func(t *testing.T) {
			d := replying(t, c.files.write(t))
			names := lists.Map(d.Columns, func(c dataset.Column) string { return c.Name })
			if got := strings.Join(names, " "); got != c.labels {
				t.Errorf("the labels are %q, with the notes %q", got, d.Import.Notes)
			}
		})
	}
}

func TestAQuestionUnderAnAnswersHeaderIsNoLabel(t *testing.T) {
	root := study("rater,image,rating,response,expName", func(rater, face int) string {
		asked := rater / 10
		answer := onScale(rater, face*(1+4*asked)%12)
		return fmt.Sprintf("f%d.png,%s,%d,x", face, []string{"calm", "tired"}[asked], answer)
	}).write(t)
	d := replying(t, root, "do not use rating", "for each")
	if d.ColumnIndex("calm response") < 0 || d.ColumnIndex("tired response") < 0 || len(d.Columns) != 2 {
		t.Errorf("the notes are %q", d.Import.Notes)
	}
}

func TestFilesOfMeansAreNotTakenForRaters(t *testing.T) {
	files := tree{}
	for i, name := range []string{"calm.csv", "kind.csv"} {
		files.with(sheetOf("rating", func(face int) string { return fmt.Sprintf("%d.%d", 1+face/4, 1+i+face%7) }))
		files[name] = files["t.csv"]
	}
	delete(files, "t.csv")
	d := replying(t, files.write(t), "A label for each")
	if d.ColumnIndex("calm rating") < 0 || d.ColumnIndex("kind rating") < 0 {
		t.Errorf("the notes are %q", d.Import.Notes)
	}
}
