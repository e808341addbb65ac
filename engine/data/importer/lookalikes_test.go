package importer

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// pressedAndNamed is a log that has each answer as a number and as a word.
func pressedAndNamed(answerTo func(face int) int) tree {
	words := []string{"", "nowhere", "here", "there", "yonder", "beyond"}
	files := tree{"t.csv": "rater,image,response,answer\n"}
	for face := range 10 {
		files[fmt.Sprintf("f%d.png", face)] = ""
		for rater := range 20 {
			answer := answerTo(face)
			files["t.csv"] += fmt.Sprintf("%d,f%d.png,%d,%s\n", rater, face, answer, words[answer])
		}
	}
	return files
}

func TestNumbersThatStandForWordsAreAveragedOnlyIfTheyAreAScale(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	codes := pressedAndNamed(func(int) int { return 1 + random.IntN(3) }).open(t)
	if _, err := codes.Column("response"); err == nil || len(codes.Import.Doubts()) != 1 {
		t.Errorf("codes were not held back; the doubts are %v", codes.Import.Doubts())
	}
	scale := pressedAndNamed(func(face int) int { return 1 + face%4 + random.IntN(2) }).open(t)
	if _, err := scale.Column("response"); err != nil {
		t.Errorf("a scale with named points was held back: %v", err)
	}
}

func TestRatersWhoEachSawOtherPhotosAreNotTakenForSubjects(t *testing.T) {
	files := tree{}
	for _, rater := range []string{"s01", "s02"} {
		log := "subj,trial,rt,response,image\n"
		for n, answer := range []string{"glad", "sad", "sad"} {
			photo := fmt.Sprintf("%s_%d.png", rater, n)
			files[photo] = ""
			log += fmt.Sprintf("%s,%d,0.%d,%s,%s\n", rater, n+1, 5+n, answer, photo)
		}
		files[rater+".csv"] = log
	}
	root := files.write(t)
	unasked := open(t, root, Options{})
	settled := replying(t, root, "each row is a trial", "Yes")
	expect(t, settled, "response: glad,sad,sad,glad,sad,sad")
	for _, from := range []string{unasked.SubjectFrom, settled.SubjectFrom} {
		if from != "" {
			t.Errorf("the subjects are from %s", from)
		}
	}
	if from := replying(t, root, "Yes").SubjectFrom; !strings.Contains(from, "subj") {
		t.Errorf("those in the photos are from %q", from)
	}
}

func TestAnAnswerHeadedLikeATimeIsAskedAbout(t *testing.T) {
	files := tree{"t.csv": "rater,image,rating,time\n"}
	var want []string
	for face := range 8 {
		files[fmt.Sprintf("f%d.png", face)] = ""
		want = append(want, fmt.Sprintf("%d.5", 1+face/2))
		for rater := range 8 {
			files["t.csv"] += fmt.Sprintf("%d,f%d.png,%d,%d\n", rater, face, 1+face%4+rater%2, 1+face/2+rater/2%2)
		}
	}
	expect(t, replying(t, files.write(t), "time is an answer"), "time: "+strings.Join(want, ","))
}

func TestAMeasureHeadedLikeAnAnswerIsAFact(t *testing.T) {
	d := perRater("t.csv", "rater,image,rating,value", "$rater,$face.png,$calm,$n.5").open(t)
	expect(t, d, "rating: "+calmMeans, "value: 1.5,2.5,3.5,4.5,5.5,6.5,7.5,8.5")
	value, err := d.Column("value")
	must(t, err)
	if value.Ratings != nil {
		t.Error("the measure is taken for raters' answers")
	}
}
