package app

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"

	"gaborscope/app/page"
	detectpage "gaborscope/app/pages/detect"
	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/widgets"
)

// demoWith copies the photos of the demo's first people, and adds a table with some rows for each.
func demoWith(t *testing.T, people int, header string, rowsOf func(d *dataset.Dataset, face int) string) string {
	d, err := importer.Open(t.Context(), demotest.Folder(t, people), importer.Options{})
	folder := t.TempDir()
	rows := header + "\n"
	for i := 0; err == nil && i < len(d.Faces); i++ {
		err = os.Link(d.PhotoFiles()[i], filepath.Join(folder, path.Base(d.Faces[i].File)))
		rows += rowsOf(d, i)
	}
	if err := errors.Join(err, os.WriteFile(filepath.Join(folder, "t.csv"), []byte(rows), 0o600)); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAQuestionAboutALogIsAnsweredAndARaterLeftOut(t *testing.T) {
	h := newHarness(t, demoWith(t, 2, "rater,side,image,rating", func(d *dataset.Dataset, face int) string {
		name, score := path.Base(d.Faces[face].File), 1+face%7
		return fmt.Sprintf("a,plain,%s,%d\nb,plain,%[1]s,%[2]d\nc,turned,%[1]s,%[3]d\nd,turned,%[1]s,%[3]d\n"+
			"idle,plain,%[1]s,6\n", name, score, 8-score)
	}))
	if _, err := h.ws.Data.Column("rating"); err == nil {
		t.Fatal("the label was not held back")
	}
	h.press("Reverse (1 becomes 7) where side is turned")
	h.settle()
	h.press("Yes, use it as it is") // they agree too well for a scale
	h.settle()
	h.press("Raters")
	visible[*widgets.Check](h)[0].SetChecked(true) // whoever always gives one answer comes first
	h.settle()
	if got := strings.Join(h.ws.Column("rating").Values[:3], " "); got != "1 2 3" {
		t.Errorf("the ratings are %s, by %+v", got, h.ws.State.Import)
	}
}

func TestAnswersAreTickedInOneGo(t *testing.T) {
	h := newHarness(t, demoWith(t, 2, "rater,image,rating,score,trust", func(d *dataset.Dataset, face int) string {
		return fmt.Sprintf("a,%s,%d,%[3]d,%[2]d\nb,%[1]s,%[3]d,%[2]d,%[3]d\n", path.Base(d.Faces[face].File),
			1+face%7, 2+face%5)
	}))
	h.press(strings.Join(h.ws.Data.Import.Tables[0].Table.AnswerColumns(), ", "))
	h.press("Clear all")
	ticks := visible[*widget.CheckGroup](h)[0]
	ticks.SetSelected(ticks.Options[2:3])
	h.press("Use")
	h.settle()
	if got := strings.Join(h.ws.Data.Import.Tables[0].Table.AnswerColumns(), " "); got != "rating" {
		t.Errorf("the answers are %s", got)
	}
}

func TestAChangeOfRoleKeepsWhoIsWho(t *testing.T) {
	h := newHarness(t, demoWith(t, 2, "model,height", func(d *dataset.Dataset, face int) string {
		return words.If(d.FilesOf(d.Faces[face].Subject)[0] == d.Faces[face].File, d.Faces[face].Subject+",170\n")
	}))
	h.pages.env.ShowTab(page.ImportTab)
	h.press("Columns")
	for place, column := range h.ws.Data.Import.Columns {
		if column.Role != reading.RoleSubject {
			visible[*widget.Select](h)[place].SetSelected("label")
			h.settle()
		}
		if h.ws.Data.People() != 2 {
			t.Fatalf("%d people once %s is a label", h.ws.Data.People(), column.Name)
		}
	}
}

func TestApplyingADetectorAsksWhichColumnIsItsLabel(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 6))
	h.changeDetect(func(s *detect.Settings) { s.Delta = false })
	h.train(0)
	h.settle()
	r := studies.Detect.ResultOf(h.ws.Runs[0])
	model := r.Model(&r.Detectors[0])
	photos := demoWith(t, 9, "file,subject,verdict", func(d *dataset.Dataset, face int) string {
		own, _ := d.Column(model.Column)
		word := words.If(own.Values[face] == model.Positive, "so") + "seen"
		return path.Base(d.Faces[face].File) + "," + d.Faces[face].Subject + "," + word + "\n"
	})
	detectpage.Apply(h.pages.env, detectpage.Applying{
		Photos: photos, Model: func() (*detect.Model, error) { return model, nil }, Run: 1,
	})
	h.expectDialog("say where they have that label")
	visible[*widget.Select](h)[0].SetSelected("verdict")
	visible[*widget.SelectEntry](h)[0].SetText("soseen")
	h.press("Test")
	h.expectDialog("verdict=soseen was taken for")
	transfers := studies.Detect.ResultOf(h.ws.Runs[0]).Transfers
	if len(transfers) != 1 || transfers[0].New.Tested.People != 3 {
		t.Fatalf("the run has the tests %+v", transfers)
	}
}
