package importer

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"gonum.org/v1/gonum/stat"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
)

func TestRatersAreSummedUpAndCanBeLeftOut(t *testing.T) {
	root := plainLog().changingLog(func(log string) string {
		return log + "idle," + strings.Join(studyFaces, ".png,9\nidle,") + ".png,9\n"
	}).write(t)
	result := open(t, root, Options{}).Import.Tables[0]
	raters := result.Panels[0].Raters
	var own, others []float64
	for face := range studyFaces {
		first := float64(trial{0, face}.calm())
		own = append(own, first)
		others = append(others, (studyRaters*float64(calm[face])-first+9)/studyRaters)
	}
	first := raters[0]
	if math.Abs(first.Agreement-stat.Correlation(own, others, nil)) > 1e-9 ||
		math.Abs(first.Spread-stat.StdDev(own, nil)) > 1e-9 ||
		first.Answers != len(studyFaces) || first.IsConstant() || !raters[studyRaters].IsConstant() {
		t.Errorf("got %+v", raters)
	}
	result.Table.WithoutRaters = []string{"idle"}
	d := open(t, root, Options{}.WithTable(result.Table))
	expect(t, d, "rating: "+calmMeans, "note: from 6 raters in t.csv. Left out: 1 rater (idle)")
	rows := d.Import.Tables[0].Examples[0].Rows
	if d.Import.RatersLeftOut() != 1 || len(rows) != studyRaters+1 || !rows[studyRaters].IsLeftOut ||
		rows[0].IsLeftOut {
		t.Errorf("the first face's rows are %+v", rows)
	}
}

func TestAKeptReadingTakesInNewFilesAndOutlastsARename(t *testing.T) {
	files := perRater("$rater.csv", "image,wave,rating", "$face.png,$rater,$calm")
	kept := Options{}.WithTable(reading.Table{
		Files: []string{"1.csv"}, Rows: reading.Trials, Photo: []reading.Key{{Column: "image"}},
		Rater: []string{"wave"}, Answers: []reading.Answer{{Column: "rating", Label: "calm"}},
	})
	expect(t, open(t, files.write(t), kept), "calm: "+calmMeans)
	expect(t, open(t, perRater("new$rater.csv", "image,wave,rating", "$face.png,$rater,$calm").write(t), kept),
		"calm: "+calmMeans)
	d := open(t, perRater("$rater.csv", "image,rating", "$face.png,$calm").write(t), kept)
	expect(t, d, "note: names the column wave, which it does not have")
	if hasRatings(d) {
		t.Error("a reading that does not fit was replaced by a guess")
	}
}

func TestTheSampleReadingOfVersion1(t *testing.T) {
	sample, err := os.ReadFile("testdata/reading1.toml")
	must(t, err)
	d := tree{
		"01A02.png 01A30.png 02A09.png": "",
		reading.DefaultFile:             string(sample),
		"log.csv": "who,phase,side,person,years,key,task\n" +
			"x,practice,l,1,2,f,\nx,main,l,1,2,f,\nx,main,l,1,30,j,\nx,main,l,2,9,f,\nx,,,,,,glad\n" +
			"y,main,r,1,2,j,\ny,main,r,1,30,f,\ny,main,r,2,9,j,\ny,,,,,,glad\nz,main,l,1,2,j,\nz,,,,,,glad\n",
	}.open(t)
	expect(t, d, "subject: 01,01,02", "age: infant,adult,child", "glad key: 1,0,1", "note: Reversed: 3 answers")
	age, err := d.Column("age")
	must(t, err)
	edited, err := d.Edited(dataset.Edits{}.WithLabel([]string{"01A02.png"}, "age", "Infant")).Column("age")
	must(t, err)
	if fmt.Sprint(age.Levels(), edited.Levels()) != "[infant child adult] [infant child adult]" {
		t.Errorf("the order is %v, and %v after an edit", age.Levels(), edited.Levels())
	}
}

func TestTheSampleReadingWithLabsAndRenamedQuestions(t *testing.T) {
	sample, err := os.ReadFile("testdata/reading1-labs.toml")
	must(t, err)
	d := tree{
		"north_1.png north_2.png south_1.png": "",
		reading.DefaultFile:                   string(sample),
		"log.csv": "who,lab,model,ends,rating\nx,north,1,sad-glad,1\nx,north,2,sad-glad,3\nx,south,1,sad-glad,6\n" +
			"y,north,1,low-high,2\ny,north,2,low-high,4\ny,south,1,low-high,7\n",
	}.open(t)
	expect(t, d, "subject: north_1,north_2,south_1", "mood rating: 1.5,3.5,6.5")
}

func TestAFaultyReadingIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"version = 2\nnovelty = 1":                     "newer Gaborscope",
		"subject = 'a'":                                "version = 1",
		"version = 1\n[[table]]\nrater = 'a'":          "line 3",
		"version = 1\n[[table]]\nratter = ['a']":       "table.ratter",
		"version = 1\n[[table]]\nrows = 'cows'":        "cows",
		"version = 1\n[labels.a]\nscale = [1]":         "low and a high",
		"version = 1\n[roles]\na = 'sovereign'":        "not a role",
		"version = 1\n[[name]]\nfields = [1, 1]\n\n\n": "needs a column",
	} {
		_, err := Open(t.Context(), tree{"a.jpg": "", reading.DefaultFile: text}.write(t), Options{})
		expectError(t, err, want)
	}
}

func TestASlipInAReadingsNamesIsNoted(t *testing.T) {
	const said = "version = 1\n[roles]\nparticpant = 'subject'\n[labels.mood]\nkind = 'categories'"
	file := filepath.Join(tree{"given.toml": said}.write(t), "given.toml")
	photos := tree{"a.jpg b.jpg": "", "labels.csv": "file,participant,mood\na.jpg,x,1\nb.jpg,y,2"}.write(t)
	d, err := Open(t.Context(), photos, Options{File: file})
	must(t, err)
	expect(t, d, "note: says of particpant has no effect")
}

func TestATableThatAReadingNamesAndIsNotThereIsNoted(t *testing.T) {
	const said = "version = 1\n[[table]]\nfiles = ['labels.csv', 'lables.csv']\n"
	files := tree{"a.jpg b.jpg": "", "labels.csv": "file,mood\na.jpg,glad\nb.jpg,sad"}
	given := Options{File: filepath.Join(tree{"given.toml": said}.write(t), "given.toml")}
	expect(t, open(t, files.write(t), given), "note: names lables.csv, but no such table")
	files[reading.DefaultFile] = said
	expect(t, files.open(t), "note: names lables.csv, but no such table", "mood: glad,sad")
}

func TestTheRowNumbersOfASortedTableAreNoLabel(t *testing.T) {
	root := tree{
		"a.jpg b.jpg c.jpg": "",
		"means.csv":         ",file,calm\n7,b.jpg,1.5\n2,c.jpg,2.5\n5,a.jpg,4\n",
	}.write(t)
	d := open(t, root, Options{})
	expect(t, d, "calm: 4,1.5,2.5")
	if len(d.Columns) != 1 {
		t.Errorf("there are %d labels", len(d.Columns))
	}
	wanted := Options{Roles: map[string]reading.Role{"column1": reading.RoleLabel}}
	expect(t, open(t, root, wanted), "column1: 5,7,2")
}

func TestRowNumbersThatPandasSavedTwiceAreNoLabel(t *testing.T) {
	log := ",Unnamed: 0,rater,file,calm\n"
	for row := range 24 {
		photo := row % 4
		log += fmt.Sprintf("%d,%d,r%d,%c.jpg,%d\n", row, 3*photo, row/4, 'a'+photo, 1+photo+row/4%2)
	}
	d := open(t, tree{"a.jpg b.jpg c.jpg d.jpg": "", "log.csv": log}.write(t), Options{})
	expect(t, d, "note: not used: column1, Unnamed: 0.")
}

func TestTextThatOnlyLooksLikeATableGivesNoLabels(t *testing.T) {
	for text, cause := range map[string]string{
		`{"left": "a.jpg", "key": 1}` + "\n" + `{"left": "b.jpg", "key": 2}`: "is JSON",
		`[{"image": "a.jpg", "key": 1}, {"image": "b.jpg", "key": 2}]`:       "is JSON",
		"file,height,nickname\na.jpg,5'9\",\"Red\" Ann\nb.jpg,6,Bo\n":        "line 2 has a quotation mark",
	} {
		d := tree{"a.jpg b.jpg": "", "log.csv": text}.open(t)
		expect(t, d, "note: "+cause)
		if len(d.Columns) != 0 {
			t.Errorf("%s gives %d labels", text, len(d.Columns))
		}
	}
}

// These are the choices as version 2 of a project holds them.
func TestEarlierProjectsKeepTheirChoices(t *testing.T) {
	const stored = `{"subject":"none","roles":{"who":"rater","mood":"ignore"},` +
		`"labels":{"rating":{"left_out":{"practice":false,"9":true},"categories":true}}}`
	var o Options
	must(t, json.Unmarshal([]byte(stored), &o))
	d := open(t, tree{"a.png b.png": "", "t.csv": "who,phase,image,mood,rating\nx,practice,a.png,p,2\n" +
		"x,main,a.png,q,2\n" +
		"y,main,a.png,p,2\nz,main,a.png,q,1\nx,main,b.png,p,3\ny,main,b.png,q,9\nz,main,b.png,p,9\n"}.write(t), o)
	expect(t, d, "rating: 2,3", "note: 5 answers from 3 raters")
	if len(d.Columns) != 1 || !d.AllDifferent {
		t.Errorf("got %+v", d.Columns)
	}
}

func TestNamesBesideASheet(t *testing.T) {
	const photos = "F01_happy.jpg F01_sad.jpg M02_happy.jpg M02_sad.jpg"
	expect(t, tree{photos: "", "t.csv": "model,age\nF01,02\nM02,31\n"}.open(t),
		"name2: happy,sad,happy,sad", "subject: F01,F01,M02,M02", "age: 2,2,31,31")
	expect(t, tree{photos: "", "t.csv": "file,model\nF01_happy,a\nF01_sad,a\nM02_happy,b\nM02_sad,b\n"}.open(t),
		"name2: happy,sad,happy,sad", "subject: a,a,b,b")
}

func TestPyFeatsIdentityIsNoSubject(t *testing.T) {
	d := tree{"a.jpg b.jpg": "", "t.csv": "FaceRectX,Identity,Identity_1,input\n1,Person_0,0.3,a.jpg\n" +
		"2,Person_0,0.2,b.jpg\n"}.open(t)
	expect(t, d, "note: a program's guess")
	if d.Identity() != dataset.IdentityUnknown || len(d.Columns) != 1 {
		t.Errorf("subjects from %q, and %d labels", d.SubjectFrom, len(d.Columns))
	}
	expect(t, open(t, d.Root, Options{Subject: "Identity"}), "subject: Person_0,Person_0")
}

func TestAWorkbooksLikeSheetsAreOneTable(t *testing.T) {
	root := tree{"CFD-AF-200-011-N.jpg CFD-AM-201-015-N.jpg CFD-IF-601-519-N.jpg CFD-MF-300-002-N.jpg": ""}.write(t)
	book := excelize.NewFile()
	for _, sheet := range [][]string{
		{"Codebook", "variable,meaning", "Warm,how warm"},
		{"Main", "Model,Warm,Happy", "AF-200,1,5", "AM-201,2,6"},
		{"Multiracial", "Model,Warm,Happy,Mixed", "MF-300,3,7,2"},
		{"India", "Model,Happy,Warm", "IF601-519,8,4"},
		{"India again", "Model,Happy,Warm", "IF601-519,1,1"},
	} {
		_, err := book.NewSheet(sheet[0])
		must(t, err)
		for r, row := range sheet[1:] {
			cells := strings.Split(row, ",")
			must(t, book.SetSheetRow(sheet[0], fmt.Sprint("A", r+1), &cells))
		}
	}
	must(t, book.SaveAs(filepath.Join(root, "norms.xlsx")))
	expect(t, replying(t, root), "Warm: 1,2,4,3", "Happy: 5,6,8,7", "Mixed: ,,,2",
		"note: 1 row of norms.xlsx, sheet India again", "note: norms.xlsx, sheet Codebook is not used")
}

func TestEPrimesFramesAreRows(t *testing.T) {
	frame := func(level int, fields string) string {
		return fmt.Sprintf("\tLevel: %d\n\t*** LogFrame Start ***\n\t%s\n\t*** LogFrame End ***\n", level, fields)
	}
	block := func(task string, a, b int) string {
		const fields = "Picture: %s.png\nScale.RESP: %d\nScale.CRESP: 1\nScale.RT: 9%[2]d0"
		return frame(3, fmt.Sprintf(fields, "a", a)) + frame(3, fmt.Sprintf(fields, "b", b)) + frame(2, "Task: "+task)
	}
	log := "*** Header Start ***\nVersionPersist: 1\nLevelName: Session\nSubject: 7\n*** Header End ***\n" +
		block("calm", 2, 6) + block("tired", 5, 3) + frame(1, "SessionTime: 10:30:00")
	expect(t, replying(t, tree{"a.png b.png": "", "s-7-1.txt": log}.write(t)), "calm Scale.RESP: 2,6",
		"tired Scale.RESP: 5,3")
}

func TestEveryUnusedFileAndColumnIsNamed(t *testing.T) {
	d := perRater("t.csv", "rater,image,rating,rt", "$rater,$face.png,$calm,$n00").and(tree{
		"s1.log": "Scenario - faces", "diary.txt": "Day one.", "data.mat": "x", "README.md": "x",
	}).open(t)
	expect(t, d, "note: Presentation and PsychoPy are not read: s1.log", "note: were not used: diary.txt",
		"note: Not used: data.mat.", "note: t.csv that are not used: rt.")
}

func TestFormsWrittenByPython(t *testing.T) {
	expect(t, perRater("t.csv", "rater,image,response",
		`$rater,$face.png,"{'calm': '$calm', 'note': ""it's"", 'tired': $tired}"`).open(t),
		"calm response: "+calmMeans, "tired response: "+tiredMeans)
}

func TestReadyMadeSets(t *testing.T) {
	const hash = "/0123456789abcdef0123456789abcdef0123456789abcdef0123456"
	for layout, c := range map[string]struct {
		files tree
		want  []string
	}{
		"NimStim": {
			tree{"01F_CA_C.BMP 01F_NE_O.BMP 20m_sp_o.bmp": ""},
			[]string{"subject: 01,01,20", "expression: calm,neutral,surprised", "mouth: closed,open,open",
				".neutral: 0,1,0"},
		},
		"FACES": {
			tree{"004_o_m_a_a.jpg 004_o_m_n_b.jpg 140_y_f_s_a.jpg": ""},
			[]string{"subject: 004,004,140", "age: old,old,young", "expression: angry,neutral,sad",
				"gender: male,male,female"},
		},
		"ADFES": {
			tree{"F01-Joy-Apex.jpg F01-Neutral.jpg M02-Sadness-Apex.jpg": "", "M03-Embarrass-Face Forward.jpg": "x"},
			[]string{"subject: F01,F01,M02,M03", "expression: happy,neutral,sad,embarrassed"},
		},
		"FG-NET": {tree{"001A02.JPG 001A43a.JPG 002A00.JPG": ""}, []string{"subject: 001,001,002", "age: 2,43,0"}},
		"RAF-DB": {
			tree{
				"basic/Image/aligned/test_0001_aligned.jpg basic/Image/aligned/train_00001_aligned.jpg": "",
				"compound/Image/aligned/train_00001_aligned.jpg":                                        "",

				"basic/EmoLabel/list_patition_label.txt":    "train_00001.jpg 4\ntest_0001.jpg 7\n",
				"compound/EmoLabel/list_patition_label.txt": "train_00001.jpg 4\ntest_0001.jpg 11\n",
			},
			[]string{"expression: neutral,happy,sadly angry", "split: test,train,train"},
		},
		"AffectNet": {
			tree{
				"Manually_Annotated_Images/1" + hash + "a.jpg Manually_Annotated_Images/2" + hash + "b.jpg": "",
				"training.csv": "subDirectory_filePath,expression,valence\n1" + hash + "a.jpg,1,0.5\n" +
					"2" + hash + "b.jpg,10,-2\n",
			},
			[]string{"expression: happy,", "valence: 0.5,"},
		},
	} {
		d := replying(t, c.files.write(t))
		if d.Layout != layout {
			t.Errorf("%s was taken for %q", layout, d.Layout)
		}
		expect(t, d, c.want...)
	}
}

// Whatever a reading says, even by hand, it gives a dataset, and every reply to a doubt changes something.
func TestAnyReadingCanBeApplied(t *testing.T) {
	cases := doubtful()
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		root := cases[name].files.write(t)
		found := open(t, root, Options{}).Import.Tables[0]
		for range 25 {
			o := Options{}.WithTable(anyTable(random, found))
			for range 4 {
				doubts := open(t, root, o).Import.Doubts()
				if len(doubts) == 0 {
					break
				}
				reply := doubts[0].Replies[random.IntN(len(doubts[0].Replies))]
				next := reply.Change.Over(o)
				if reflect.DeepEqual(next, o) {
					t.Fatalf("%s: %q leaves %+v as it is", name, reply.Text, o)
				}
				o = next
			}
		}
	}
}

func anyTable(random *rand.Rand, found reading.Result) reading.Table {
	column := func() string { return found.Columns[random.IntN(len(found.Columns))].Name }
	some := func() []string { return lists.Map(make([]int, random.IntN(3)), func(int) string { return column() }) }
	rule := func(name string) reading.Rule { return reading.Rule{Column: name, Values: []string{"2", "plain"}} }
	t := reading.Table{
		Files: found.Table.Files, Photo: found.Table.Photo, Rater: some(), Question: some(), Facts: some(),
		Rows:      []reading.Rows{"", reading.Photos, reading.Trials, reading.Trials, reading.Raters}[random.IntN(5)],
		FromBelow: some(), Without: lists.Map(some(), rule), WithoutRaters: []string{"1"}, LaterScreens: random.IntN(2),
	}
	for _, name := range some() {
		t.Answers = append(t.Answers, reading.Answer{Column: name, Photo: []string{"", "", "ash"}[random.IntN(3)]})
		t.Reversed = append(t.Reversed, reading.Reversal{Rule: rule(column())})
	}
	if random.IntN(3) == 0 {
		t.Photo = lists.Map(some(), func(name string) reading.Key {
			return reading.Key{Column: name, With: []string{"", "name1"}[random.IntN(2)], Loosely: random.IntN(2) == 0}
		})
	}
	return t
}

func TestNumbersThatNobodyWroteAreNeitherPhotosNorAnswers(t *testing.T) {
	const photos = "1.png 2.png 3.png 4.png"
	twins := tree{photos: "", "t.csv": "rater,warm,warm,warm,warm\nx,1,2,3,4\ny,2,3,4,5\n"}.open(t)
	counted := perRater("t.csv", ",rater,image,rating", "$n$rater,$rater,$face.png,$calm").open(t)
	if len(twins.Columns) > 0 || len(counted.Columns) != 1 {
		t.Errorf("got %+v and %+v", twins.Columns, counted.Columns)
	}
}
