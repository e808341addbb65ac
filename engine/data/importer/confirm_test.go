package importer

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
)

// study is a log of 20 raters and 12 faces, f0.png to f11.png.
func study(header string, row func(rater, face int) string) tree {
	files := tree{"t.csv": header + "\n"}
	for rater := range 20 {
		for face := range 12 {
			files[fmt.Sprintf("f%d.png", face)] = ""
			files["t.csv"] += fmt.Sprintf("%d,%s\n", rater, row(rater, face))
		}
	}
	return files
}

// onScale runs from 1 to 8, and has the mean 2 + face/2 over any 3 raters in a row.
func onScale(rater, face int) int { return 1 + face/2 + (rater+face)%3 }

func TestWhatTheDataDoNotBearOutIsAskedAbout(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	rated := func(pattern string) func(int, int) string {
		return func(rater, face int) string { return fmt.Sprintf(pattern, face, onScale(rater, face), rater) }
	}
	for cause, files := range map[string]tree{
		"categories or keys": study("rater,image,rating", func(rater, face int) string {
			return fmt.Sprintf("f%d.png,%d", face, 1+face%6+rater/19)
		}),
		"taken for categories": study("rater,image,race", func(_, face int) string {
			return fmt.Sprintf("f%d.png,%d", face, 1+random.IntN(4)*min(1, random.IntN(1+face)))
		}),
		"may be a scale": study("rater,image,emotion", rated("f%[1]d.png,%[2]d")),
		"by chance": study("rater,image,rating", func(_, face int) string {
			return fmt.Sprintf("f%d.png,%d", face, 1+random.IntN(7))
		}),
		"at all: zeit": study("rater,image,rating,zeit", func(rater, face int) string {
			return fmt.Sprintf("f%d.png,%d,%d", face, onScale(rater, face), 500+40*face+random.IntN(200))
		}),
		"may stand for no answer": study("rater,image,rating", func(rater, face int) string {
			return fmt.Sprintf("f%d.png,%d", face, onScale(rater, face)*min(1, random.IntN(15)))
		}),
		"change with turn": study("rater,image,turn,rating,expName", func(rater, face int) string {
			turned := random.IntN(2)
			return fmt.Sprintf("f%d.png,%d,%d,x", face, 180*turned, onScale(rater, face)+2*turned)
		}),
		"names several":   study("rater,stimulus,rating", rated("<img src='f%d.png'><img src='x%[3]d.png'>,%[2]d")),
		"different cells": study("rater,stimulus,rating", rated("<img src='f%d.png'><p>%[3]d</p>,%[2]d")),
		"only the first": study("rater,image,pic,rating,expName", func(rater, face int) string {
			beside := map[int]string{0: "f1.png", 1: "f2.png"}[face+12*min(rater/4, 1)]
			return fmt.Sprintf("f%d.png,%s,%d,x", face, beside, onScale(rater, face))
		}),
		"Other pictures": study("rater,image,rating,cue", rated("f%d.png,%d,scene%d.jpg")),
		"A large part": study("rater,image,rating,cue", func(rater, face int) string {
			return fmt.Sprintf("f%d.png,%d,%s", face, onScale(rater, face), []string{"attention", "rest"}[rater%2])
		}),
	} {
		t.Run(cause, func(t *testing.T) {
			root := files.write(t)
			d := open(t, root, Options{})
			doubts := d.Import.Doubts()
			if len(doubts) != 1 || !strings.Contains(doubts[0].Text, cause) || hasRatings(d) {
				t.Fatalf("the notes are %q", d.Import.Notes)
			}
			if !hasRatings(replying(t, root, "Yes, use it as it is")) {
				t.Error("one yes does not give the labels")
			}
		})
	}
}

func TestAScaleFromZeroUnderAnyAnswersHeaderIsBorneOut(t *testing.T) {
	root := study("rater,image,response", func(rater, face int) string {
		return fmt.Sprintf("f%d.png,%d", face, max(0, onScale(rater, face)-2))
	}).write(t)
	if !hasRatings(replying(t, root)) {
		t.Error("there is no label")
	}
}

func TestAGridOfPeopleAndTheirPhotosIsNotTakenForRaters(t *testing.T) {
	files := tree{"t.csv": ",01,02,03,04,05,06"}
	for person := 101; person <= 120; person++ {
		files["t.csv"] += fmt.Sprint("\n", person)
		for shot := 1; shot <= 6; shot++ {
			files[fmt.Sprintf("%d_%02d.png", person, shot)] = ""
			files["t.csv"] += fmt.Sprintf(",%d.%d", shot, person)
		}
	}
	d := files.open(t)
	if doubts := d.Import.Doubts(); len(doubts) != 1 || !strings.Contains(doubts[0].Text, "finds several photos") {
		t.Errorf("the notes are %q", d.Import.Notes)
	}
}

func TestAQuestionQuotesNoMarkup(t *testing.T) {
	d := study("rater,image,rating,prompt2", func(rater, face int) string {
		return fmt.Sprintf("f%d.png,%d,<p class='q'>%s?</p>", face, onScale(rater, face),
			[]string{"How calm", "How tired"}[rater%2])
	}).open(t)
	if doubts := d.Import.Doubts(); len(doubts) != 1 || !strings.Contains(doubts[0].Text, "(How calm?, How tired?)") {
		t.Errorf("the notes are %q", d.Import.Notes)
	}
}

func TestRatersInOneMergedFileAreNotTakenForSubjects(t *testing.T) {
	root := tree{
		"a.png b.png c.png d.png": "",
		"t.csv":                   "subject,image,response\n1,a.png,glad\n1,b.png,sad\n2,c.png,sad\n2,d.png,glad\n",
	}.write(t)
	settled := replying(t, root, "each row is a trial")
	expect(t, settled, "response: glad,sad,sad,glad")
	if from := open(t, root, Options{}).SubjectFrom + settled.SubjectFrom; from != "" {
		t.Errorf("the subjects are from %s", from)
	}
}

func TestFractionsAreAmountsUnderAnyHeader(t *testing.T) {
	d := tree{"a.png b.png": "", "t.csv": "file,date,session\na.png,3.25,1\nb.png,4.5,2\n"}.open(t)
	for name, want := range map[string]dataset.Kind{"date": dataset.Number, "session": dataset.Category} {
		column, err := d.Column(name)
		must(t, err)
		if column.Kind != want {
			t.Errorf("%s is of the kind %v", name, column.Kind)
		}
	}
}

func TestAPhotosNumberIsAKeyWhereverItStands(t *testing.T) {
	d := tree{"1.png 2.png 3.png": "", "t.csv": "age,Image_Num\n30,3\n10,1\n20,2\n"}.open(t)
	expect(t, d, "age: 10,20,30")
}

func TestACodersSheetIsNotReadPastAQuestion(t *testing.T) {
	path := filepath.Join(t.TempDir(), "coder.csv")
	must(t, os.WriteFile(path, []byte("image,smiling\nx-a1.jpg,yes\ny-a2.jpg,no\nz-b1.jpg,no\n"), 0o600))
	if _, _, err := ReadCoders(twoPeople(t), path); err == nil || !strings.Contains(err.Error(), "only like those") {
		t.Errorf("got %v", err)
	}
	root := tree{"a.png b.png": "", "coder.csv": "image,smiling\nx-a.png,yes\ny-b.png,no\n"}.write(t)
	coders, _, err := ReadCoders(replying(t, root, "Yes"), filepath.Join(root, "coder.csv"))
	must(t, err)
	if got := coders[0].Labels[0].Values; got["a.png"] != "yes" || got["b.png"] != "no" {
		t.Errorf("once the question is answered, the coder has %v", got)
	}
}

func TestATableOfRatersIsNotJoinedByAWordThatThePhotosShare(t *testing.T) {
	root := tree{
		"a_female.png b_female.png c_male.png d_male.png": "",

		"t.csv": "Rater ID,Gender,Hand\nr1,female,left\nr2,female,left\nr3,male,right\nr4,male,right\n",
	}.write(t)
	d := open(t, root, Options{})
	if _, err := d.Column("Hand"); err == nil {
		t.Errorf("the raters' hands are given to the faces; notes: %q", d.Import.Notes)
	}
}

func TestOneReplyServesSeveralLabels(t *testing.T) {
	root := study("rater,image,a.keys,b.keys", func(_, face int) string {
		return fmt.Sprintf("f%d.png,%d,%d", face, 1+face%3, 1+face/4)
	}).write(t)
	for _, column := range replying(t, root, "commonest a.keys, b.keys").Columns {
		if column.Kind != dataset.Category {
			t.Errorf("%s is of the kind %v", column.Name, column.Kind)
		}
	}
}

func TestRatersNumbersThatFitThePhotosGiveNeitherLabelsNorSubjects(t *testing.T) {
	files := tree{"t.csv": "subj_id,item,likert\n"}
	for rater := range 8 {
		files[fmt.Sprintf("real/%03d.png fake/%03[1]d.png", rater)] = ""
		for item := range 40 {
			files["t.csv"] += fmt.Sprintf("s-%03d,im-%d,%d\n", rater, item, onScale(item, rater))
		}
	}
	d := files.open(t)
	if hasRatings(d) || d.SubjectFrom != "" || !strings.Contains(d.Import.Doubts()[0].Text, "by who answered") {
		t.Errorf("the subjects are from %q, and the notes are %q", d.SubjectFrom, d.Import.Notes)
	}
}

func TestTheTurnsOfASurveysLoopAreAskedAboutWhateverItAsks(t *testing.T) {
	root := tree{
		"1.png 2.png 3.png 4.png": "",
		"t.csv":                   "rater,1_trust,1_b,2_trust,2_b,3_trust,3_b\nx,1,2.5,4,3.5,7,1.5\n",
	}.write(t)
	expect(t, replying(t, root, "right photos"), "trust: 1,4,7,", "b: 2.5,3.5,1.5,")
}

func TestColumnsUnderRatersOwnNamesAreAskedAbout(t *testing.T) {
	files := tree{"t.csv": "file,sex,Ada,Ben,Cy\n"}
	for face := range 12 {
		files[fmt.Sprintf("f%d.png", face)] = ""
		files["t.csv"] += fmt.Sprintf("f%d.png,%d,%d,%d,%d\n", face, 1+face%2, onScale(0, face), onScale(1, face),
			onScale(2, face))
	}
	settled := replying(t, files.write(t), "they are raters", "categories of sex")
	expect(t, settled, "rating: 2,2,3,3,4,4,5,5,6,6,7,7", "sex: 1,2,1,2,1,2,1,2,1,2,1,2")
}

func TestAFactOnWhichRowsDifferIsAskedAbout(t *testing.T) {
	files := study("n,image,mood", func(rater, face int) string {
		return fmt.Sprintf("f%d.png,%s", face, []string{"glad", "sad"}[(face+rater/17)%2])
	}).changingLog(func(log string) string { return regexp.MustCompile(`(?m)^\w+,`).ReplaceAllString(log, "") })
	expect(t, replying(t, files.write(t), "raters answered mood"), "mood: "+strings.Repeat("glad,sad,", 5)+"glad,sad")
}

func TestNoFilesAnswersAreLostInSilence(t *testing.T) {
	files := perRater("$rater.csv", "rater,image_id,rating", "$rater,$face.png,$calm")
	files["1.csv"] = strings.Replace(files["1.csv"], "image_id", "Image ID", 1)
	expect(t, replying(t, files.write(t)), "rating: "+calmMeans)
	files["1.csv"] = strings.ReplaceAll(files["1.csv"], ".png", "?")
	if doubts := files.open(t).Import.Doubts(); len(doubts) != 1 || !strings.Contains(doubts[0].Text, "in 1.csv") {
		t.Errorf("the doubts are %v", doubts)
	}
}

func TestManyColumnsOnOneScaleAreAskedAboutHoweverLittleTheyAgree(t *testing.T) {
	files := tree{"x.png y.png z.png": "", "t.csv": "file,a,b,c,d,e,f,g,h,i,j,k,l,m\n" +
		"x.png,1,2,3,1,2,3,1,2,3,1,2,3,\ny.png,2,3,1,2,3,1,2,3,1,2,3,1,\nz.png,3,4,5,3,1,2,3,1,2,3,1,2,1\n"}
	expect(t, replying(t, files.write(t), "they are raters", "Yes"), "rating: 2,2,2.384615")
}
