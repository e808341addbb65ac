package importer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/published"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/manifest"
)

func TestFolders(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"subfolders are labels": {
			tree{"happy/a.jpg neutral/b.jpg": ""},
			[]string{
				"folder: happy,neutral", ".neutral: 0,1", "subject: happy/a.jpg,neutral/b.jpg",
				"note: No subject is known",
			},
		},
		"numbered people": {
			tree{"sub1/1.jpg sub1/2.jpg sub2/1.jpg": ""},
			[]string{"subject: sub1,sub1,sub2", "note: look like people"},
		},
		"fields of names": {
			tree{"sub-01_sad.png sub-01_glad.png sub-02_sad.png": ""},
			[]string{"subject: sub-01,sub-01,sub-02", "name2: glad,sad,sad"},
		},
		"litter and output": {
			tree{
				"a.jpg ._a.jpg .DS_Store Thumbs.db __MACOSX/a.jpg":    "",
				"~$labels.xlsx out/det.png study.gaborscope/crop.png": "",

				"out/" + manifest.FileName: "det.png\n",
				"unnamed":                  gif,
				"notes":                    "text",
				"faces.csv":                "file,subject,eyes_from,problem\na.jpg,x,,\n",
				"scores.csv":               "file,subject,features,score\na.jpg,x,raw,1\n",
			},
			[]string{"file: a.jpg,unnamed", "subject: a.jpg,unnamed"},
		},
		"stems without zeros": {
			tree{"001.jpg 002.jpg": "", "t.csv": "id,age\n2,30\n1,20\n"},
			[]string{"age: 20,30"},
		},
		"paths from elsewhere": {
			tree{
				"a/1.jpg b/1.jpg b/Zoe\u0308.jpg": "",

				"t.csv": "path,v\nC:\\study\\B\\1.JPG,p\n./a/1.png,q\nzoë.jpg,r\nc/1.jpg,s\n",
			},
			[]string{"v: q,p,r", "note: 1 row of t.csv matched no photo: c/1.jpg"},
		},
		"name shared by folders": {
			tree{
				"ann/1.jpg bob/1.jpg bob/2.jpg": "",
				"t.csv":                         "person,photo,v\nbob,1.jpg,p\nann,1.jpg,q\ncy,1.jpg,r\nbob,2.jpg,s\n",
			},
			[]string{"v: q,p,s", "note: several photos have this name"},
		},
		"by subject": {
			tree{"007_a.jpg 007_b.jpg 012_a.jpg 013_a.jpg": "", "t.csv": "Participant;Sex\n7;F\n12;m\n99;f\n"},
			[]string{"subject: 007,007,012,013", "sex: F,F,m,", "note: No table has a row for 1 photo"},
		},
		"people before photos": {
			tree{
				"x.jpg y.jpg": "",
				"a.csv":       "subject,sex\nann,f\nbob,m\n",
				"b.csv":       "file,subject\nx.jpg,bob\ny.jpg,ann\n",
			},
			[]string{"sex: m,f"},
		},
		"a table in each part": {
			tree{
				"test/1.jpg train/1.jpg": "",
				"test/t.csv":             "file,v\n1.jpg,p\n",
				"train/t.csv":            "file,v\n1.jpg,q\n",
			},
			[]string{"v: p,q"},
		},
		"an older copy": {
			tree{
				"a.jpg b.jpg": "",
				"labels.csv":  "file,v\na.jpg,p\nb.jpg,\n",
				"backup.csv":  "file,v\na.jpg,q\nb.jpg,q\n",
			},
			[]string{"v: p,", "note: disagree"},
		},
		"no header": {
			tree{"a.jpg b.jpg": "", "t.txt": "a.jpg 1\nb.jpg 0\n"},
			[]string{"column2: 1,0"},
		},
		"unrelated table": {
			tree{"1.jpg 2.jpg": "", "t.csv": "item,count\npens,1\ninks,2\n"},
			[]string{"note: no column of the table t.csv"},
		},
		"damaged table": {
			tree{"a.jpg": "", "labels.xlsx": "PK\x03\x04"},
			[]string{"note: cannot read the table labels.xlsx"},
		},
		"a row per rater": {
			tree{"a.jpg b.jpg": "", "t.csv": "file,rater,trust\na.jpg,r1,2\na.jpg,r2,5\nb.jpg,r1,4\nb.jpg,r2,4\n"},
			[]string{"trust: 3.5,4"},
		},
		"rows in dispute": {
			tree{"a.jpg b.jpg": "", "t.csv": "file,v\na.jpg,yes\na.jpg,no\nb.jpg,1\nb.jpg,Yes\n"},
			[]string{"v: ,1", "note: disagree about v"},
		},
		"eyes": {
			tree{
				"a.jpg b.jpg c.jpg": "",
				"t.csv": "file;Left eye X;Left eye Y;Right eye X;Right eye Y\n" +
					"a.jpg;40,5;2;10;3\nb.jpg;;;;\nc.jpg;1;2;?;4\n",
			},
			[]string{".eyes: table 10 3 40.5 2,,", "note: not two places in pixels for 1 photo (c.jpg)"},
		},
		"eyes past a thousand": {
			tree{
				"a.jpg b.jpg": "",
				"t.csv":       "file;lx;ly;rx;ry\na.jpg;1.210,5;1.020;1.440;1.021\nb.jpg;7,125;8;20,5;8\n",
			},
			[]string{".eyes: table 1210.5 1020 1440 1021,table 7.125 8 20.5 8"},
		},
		"thousands": {
			tree{"a.jpg b.jpg": "", "t.csv": "file;p;q;r;s\na.jpg;1.250;1,250;1,250;1.250\nb.jpg;2,5;2.5;3;3\n"},
			[]string{
				"p: 1250,2.5", "q: 1250,2.5", "r: 1.25,3", "s: 1.25,3",
				"note: In column r, 1,250 was read as the decimal 1.25",
			},
		},
		"a row of totals": {
			tree{"1.jpg 2.jpg 3.jpg": "", "t.csv": "rater,1,2,3\nann,1,2,3\nbob,3,4,5\nTotal:,4,6,8\n"},
			[]string{"rating: 2,3,4"},
		},
		"a trait called mean": {
			tree{"1.jpg 2.jpg 3.jpg": "", "t.csv": "trait,rater,1,2,3\nmean,r1,1,2,3\nmean,r2,3,4,5\n" +
				"caring,r1,5,4,3\ncaring,r2,3,2,1\n"},
			[]string{"mean rating: 2,3,4", "caring rating: 4,3,2"},
		},
		"one label in two unlike tables": {
			tree{
				"1.jpg 2.jpg 3.jpg": "", "a.csv": "file,rating\n1.jpg,1\n2.jpg,2\n3.jpg,4\n",
				"b.csv": "rater,1,2,3\nann,1,2,3\nbob,3,4,5\n",
			},
			[]string{"rating: 1,2,4", "rating b: 2,3,4", "note: rating is from a.csv alone"},
		},
		"full stops": {
			tree{"a.jpg b.jpg c.jpg": "", "t.csv": "file,v,w\na.jpg,yes.,sad.\nb.jpg,no,sad\nc.jpg,yes,sad\n"},
			[]string{"v: 1,0,1", "w: sad,sad,sad"},
		},
		"a doubtful number": {
			tree{"a.jpg b.jpg c.jpg": "", "t.csv": "file,subject\na.jpg,F1\nb.jpg,M1\nc.jpg,1\n"},
			[]string{"note: different people: 1, F1, M1"},
		},
		"initials NA": {
			tree{"KA.AN1.1.tiff NA.AN1.2.tiff": "", "t.csv": "file,subject\nKA.AN1.1.tiff,KA\nNA.AN1.2.tiff,NA\n"},
			[]string{"subject: KA,NA"},
		},
		"gap in subjects": {
			tree{
				"a/1.jpg a/2.jpg a/3.jpg b/1.jpg c/1.jpg": "",

				"t.csv": "file,subject\na/1.jpg,Ann\na/2.jpg,Ann\na/3.jpg,\nb/1.jpg,Bob\nc/1.jpg,NA\n",
			},
			[]string{
				"subject: Ann,Ann,Ann,Bob,c/1.jpg", ".excluded: 0,0,0,0,1",
				"note: Left out for want of a subject",
			},
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, c.files.open(t), c.want...) })
	}
}

func TestSpellingsOfOneSubjectMerge(t *testing.T) {
	d := labelled(t, "file,subject",
		"a.jpg,S01", "b.jpg,s01 ", "c.jpg,1", "d.jpg,001", "e.jpg,S01",
		"f.jpg,F02", "g.jpg,M02", "h.jpg,1_11", "i.jpg,11_1")
	expect(t, d, "subject: S01,S01,S01,S01,S01,F02,M02,1_11,11_1", "note: 001 = S01")
}

func TestLabelsAsPeopleWriteThem(t *testing.T) {
	d := labelled(t, "file,smile,tick,sex,age,code,coded,AU04",
		"a.jpg,Yes,x,Female,\"2,5\",001,1+2+5d+L14,0",
		"b.jpg,FALSE,,female ,NA,002,AU1 + AU12,1.0",
		"c.jpg,,NA,female,30.0,003,0,",
		"d.jpg,1,X,MALE,4,003,,1")
	expect(t, d, "smile: 1,0,,1", "tick: 1,0,,1", "sex: female,female,female,MALE",
		"age: 2.5,,30,4", "code: 001,002,003,003",
		"AU1: 1,1,0,", "AU14: 1,0,0,", "AU4: 0,1,,1", "note: blank is read as no")
	age, err := d.Column("AGE")
	must(t, err)
	if age.Kind != dataset.Number || fmt.Sprint(age.Levels()) != "[2.5 4 30]" {
		t.Errorf("age is %v", age)
	}
}

func TestExponentsAreNotFACSCodes(t *testing.T) {
	d := labelled(t, "file,v,coded", "a.jpg,3.0E+00,4e+12", "b.jpg,6E+00,12")
	got := fmt.Sprint(lists.Map(d.Columns, func(c dataset.Column) string { return c.Name }))
	if got != "[v coded AU4 AU12 AU4_intensity]" {
		t.Errorf("columns %s", got)
	}
}

func TestOptionsOverruleGuesses(t *testing.T) {
	root := tree{
		"ann_N.jpg ann_S.jpg bob_N.jpg": "",
		"labels.csv":                    "file,subject,v,w\nann_N.jpg,1,p,1\nann_S.jpg,2,q,2\nbob_N.jpg,3,p,3\n",
	}.write(t)
	chosen := Options{Subject: "name1", Neutral: "name2=n", Roles: map[string]reading.Role{"w": reading.RoleIgnore}}
	stored, err := json.Marshal(chosen)
	must(t, err)
	var o Options
	must(t, json.Unmarshal(stored, &o))
	d := open(t, root, o)
	expect(t, d, "subject: ann,ann,bob", ".neutral: 1,0,1")
	if !reflect.DeepEqual(o, chosen) || len(d.Columns) != 1 {
		t.Errorf("options %s gave columns %v", stored, d.Columns)
	}
	other := tree{"other.csv": "file,v\nann_N.jpg,z\n"}.write(t)
	expect(t, open(t, root, Options{Table: filepath.Join(other, "other.csv")}), "v: z,,")
	_, err = Open(t.Context(), root, Options{Subject: "who"})
	expectError(t, err, "name1, name2")
	_, err = Open(t.Context(), root, Options{Neutral: "v=z"})
	expectError(t, err, "p, q")
}

func TestTableThatListsFiles(t *testing.T) {
	const faces = "file,subject,left_eye_x,left_eye_y,right_eye_x,right_eye_y,eyes_from,problem,v\n" +
		"x/a.jpg,s,1,2,3,4,found,,p\nx/gone.jpg,s,,,,,,unreadable,q\n"
	root := tree{
		"x/a.jpg x/b.jpg":          "",
		"out/" + manifest.FileName: "faces.csv\n",
		"faces.csv":                faces,
		"out/faces.csv":            faces,
	}.write(t)
	for _, name := range []string{"faces.csv", "out/faces.csv"} {
		d := open(t, filepath.Join(root, name), Options{})
		expect(t, d, "file: x/a.jpg", ".eyes: table 1 2 3 4", "v: p")
		if d.Root != root || len(d.Columns) != 1 || len(d.Import.UnmatchedRows) != 1 {
			t.Errorf("%s gave %+v", name, d)
		}
	}
	elsewhere := tree{"t.csv": "file,v\n" + filepath.Join(root, "x", "b.jpg") + ",q\n"}.write(t)
	d := open(t, filepath.Join(elsewhere, "t.csv"), Options{})
	got := filepath.Join(d.Root, d.Faces[0].File)
	if got != filepath.Join(root, "x", "b.jpg") {
		t.Errorf("an absolute path led to %s", got)
	}
}

func TestLinksAreFollowedOnce(t *testing.T) {
	root := tree{"b/1.jpg": "", "../neighbour/2.jpg": "", "../wanted/3.jpg": ""}.write(t)
	links := map[string]string{"a": "b", "b/loop": "..", "up": "..", "self": "self", "c": "../wanted"}
	for link, target := range links {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip("this system makes no links")
		}
	}
	expect(t, open(t, root, Options{}), "file: b/1.jpg,c/3.jpg")
}

func TestAboutFile(t *testing.T) {
	d := tree{"a.jpg": "", dataset.AboutFile: `{"name": "Demo", "credit": "Drawn", "synthetic": true}`}.open(t)
	if d.Name != "Demo" || d.Credit != "Drawn" || !d.Synthetic {
		t.Errorf("got %q, %q and %t", d.Name, d.Credit, d.Synthetic)
	}
}

func TestOpenRefuses(t *testing.T) {
	root := tree{"empty/t.csv": "file,v\nz.jpg,1\n", "a.jpg": ""}.write(t)
	for path, want := range map[string]string{
		"gone":        "cannot open",
		"empty":       "no images",
		"empty/t.csv": "not beside it",
		"a.jpg":       "neither a folder nor a table",
	} {
		_, err := Open(t.Context(), filepath.Join(root, path), Options{})
		expectError(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Open(ctx, root, Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestTooManyPhotosStopTheScan(t *testing.T) {
	full := published.Tree{Root: tree{"a.jpg": ""}.write(t), Images: make([]string, dataset.MaxFaces)}
	s := scanner{tree: full, visited: map[string]bool{}}
	expectError(t, s.enter(t.Context(), "."), "open a smaller folder")
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{
		"file,subject,facs\ns1_a.jpg,1,1+2\n", "id;age\n1;2,5\n2;1.000,5\n", "X1,X2,X3\n1,2,3\n",
		"subject,block,image,response,rt\n1,prac,s1_a,7 - x,1\n2,a,s1_a,\"{\"\"q\"\":1}\",2\n2,b,s1_a,-99,3\n",
		"id,s1_a,s1_b,s2_a\nStart Date,a,b,c\n1,2,9,3\n", "file,r1,r2\ns1_a,1,2\n",
	} {
		f.Add(seed)
	}
	root := tree{"s1_a.jpg s1_b.jpg s2_a.jpg x/s3_a.jpg": ""}.write(f)
	f.Fuzz(func(t *testing.T, text string) {
		must(t, os.WriteFile(filepath.Join(root, "labels.csv"), []byte(text), 0o600))
		d := open(t, root, Options{})
		for _, c := range d.Columns {
			targets, err := d.Targets(c.Name, nil)
			if len(c.Values) != 4 || err == nil && len(targets) == 0 {
				t.Errorf("column %v gave %v", c, targets)
			}
		}
		faces, err := d.Where([]string{text})
		if err == nil && len(faces) == 0 {
			t.Error("no faces and no error")
		}
	})
}

func BenchmarkOpen50000(b *testing.B) {
	files := tree{}
	var labels strings.Builder
	labels.WriteString("file,subject,view,smiling,age\n")
	for i := range 50_000 {
		name := fmt.Sprintf("%04d_%02d.png", i/20, i%20)
		files[name] = ""
		fmt.Fprintf(&labels, "%s,%04d,front,%d,%d\n", name, i/20, i%2, 20+i/20%50)
	}
	files["labels.csv"] = labels.String()
	root := files.write(b)
	for b.Loop() {
		open(b, root, Options{})
	}
}
