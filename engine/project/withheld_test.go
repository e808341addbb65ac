package project

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/draw/figure"
)

func TestExcludedPhotosStayBehindAndTheProjectOpensWhole(t *testing.T) {
	for _, opened := range []string{".", "labels.csv"} {
		photos := demotest.Folder(t, 2)
		first := filesIn(t, filepath.Join(photos, "images"))[0]
		withdrawn, err := os.ReadFile(first)
		must(t, err)
		file := send(t, filepath.Join(photos, opened), true, func(s *State) {
			s.Edits = s.Edits.WithExcluded([]string{"images/" + filepath.Base(first)}, true)
		})
		for name, content := range entriesOf(t, file) {
			if bytes.Equal(content, withdrawn) {
				t.Errorf("%s was sent", name)
			}
		}
		expectSent(t, open(t, Library{t.TempDir(), kinds}, file))
	}
}

func TestStandInIsListedUnderAnyName(t *testing.T) {
	photos := t.TempDir()
	for _, name := range []string{"a.jpg", "b.tif", "subject01.happy"} {
		must(t, os.WriteFile(filepath.Join(photos, name), []byte(standInText), 0o600))
	}
	d, err := NewState("", Source{Path: photos}).Dataset(t.Context())
	must(t, err)
	if len(d.Faces) != 3 {
		t.Errorf("%d faces are listed", len(d.Faces))
	}
}

func keptFace(individuals bool) Kept {
	photo := image.NewGray(image.Rect(0, 0, 7, 9))
	pictures := &figure.Pictures{Tiles: []figure.Tile{{Photo: photo}}, Faces: true}
	f := figure.Figure{Panels: []figure.Panel{{Pictures: pictures}}}
	return Kept{ID: "face"}.Showing(&Snapshot{Figure: f, Individuals: individuals})
}

func TestKeptPicturesOfParticipantsGoOnlyWithThePhotos(t *testing.T) {
	for _, withData := range []bool{false, true} {
		photos := demotest.Folder(t, 2)
		hidden := Kept{ID: "both", Parts: []Part{{Kept: keptFace(true), Hidden: true}}}
		story := storyOf(keptFace(true), keptFace(false), hidden)
		file := send(t, photos, withData, func(s *State) { s.Figures = story })
		o, err := Library{t.TempDir(), kinds}.Reopen(t.Context(), file, photos)
		must(t, err)
		var pictured []bool
		for _, k := range o.State.Figures.stored() {
			pictured = append(pictured, k.Snapshot.Figure.Panels[0].Pictures.Tiles[0].Photo.Bounds().Dx() == 7)
		}
		if !reflect.DeepEqual(pictured, []bool{withData, true, withData}) {
			t.Errorf("with the photos %t: pictured %v", withData, pictured)
		}
		if !story.Kept[2].Parts[0].Snapshot.Figure.HasFaces() {
			t.Error("the sender's own figure was changed")
		}
		must(t, o.Close())
	}
}

func TestReceivedKeptFiguresAreNotOlderData(t *testing.T) {
	photos := demotest.Folder(t, 2)
	file := send(t, photos, false, func(s *State) {
		d, err := s.Dataset(t.Context())
		must(t, err)
		k := keptChart("a")
		k.Snapshot.Origin.Stamp = PhotoStamp(d)
		s.Figures = storyOf(k)
	})
	o, err := Library{t.TempDir(), kinds}.Reopen(t.Context(), file, copied(t, photos))
	must(t, err)
	must(t, o.Close())
	stored, err := Read(o.Folder, kinds)
	must(t, err)
	if stored.State.Figures.Kept[0].Snapshot.Origin.Stamp != PhotoStamp(o.Data) {
		t.Error("the figure counts as made from other photos")
	}
}
