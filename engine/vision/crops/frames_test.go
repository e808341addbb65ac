package crops_test

import (
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/clips"
	"gaborscope/engine/data/clips/cliptest"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/picture"
)

var clipCrops = crops.Settings{Frame: face.Frame{W: 70, H: 100, EyeDistance: 35, EyeRow: 30}}

// staged films two of the demo's people. Each frame of the script has 'a' on the left, 'b' on the right, both or
// nobody.
func staged(t *testing.T, script ...string) *dataset.Dataset {
	t.Helper()
	cliptest.Need(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	photos, folder := t.TempDir(), t.TempDir()
	if err := demo.Write(t.Context(), photos, demo.Options{People: 2, Seed: 1}, parallel.Silent); err != nil {
		t.Fatal(err)
	}
	person := func(name string) image.Image {
		content := studytest.Must(os.ReadFile(filepath.Join(photos, "images", name+"_front_0.jpg")))(t)
		return studytest.Must(picture.Read(t.Context(), content, nil))(t).Colour()
	}
	people := []image.Image{person("p001"), person("p002")}
	var frames []*image.RGBA
	for _, present := range script {
		frame := image.NewRGBA(image.Rect(0, 0, 320, 200))
		for _, who := range present {
			place := int(who - 'a')
			draw.Draw(frame, frame.Rect.Add(image.Pt(160*place, 0)), people[place], image.Point{}, draw.Src)
		}
		frames = append(frames, frame)
	}
	clip := studytest.Must(clips.Encode(t.Context(), frames, clips.DefaultRate))(t)
	if err := os.WriteFile(filepath.Join(folder, "two.mkv"), clip, 0o600); err != nil {
		t.Fatal(err)
	}
	return studytest.Must(importer.Open(t.Context(), folder, importer.Options{Subject: dataset.SubjectNone}))(t)
}

func followed(t *testing.T, d *dataset.Dataset) (who string, set *crops.Set) {
	t.Helper()
	set = studytest.Must(crops.Load(t.Context(), d, nil, clipCrops, parallel.Silent))(t)
	for i, crop := range set.Faces {
		if set.Usable(i) {
			who += string('a' + rune(crop.Eyes.Left.X/160))
		} else {
			who += "-"
		}
	}
	return who, set
}

func TestOneFaceIsFollowedAndNeverABystander(t *testing.T) {
	d := staged(t, "", "a", "a", "ab", "b", "b", "", "ab", "a")
	who, set := followed(t, d)
	if who != "-aaa---aa" {
		t.Errorf("followed %s", who)
	}
	if cached, _ := followed(t, d); cached != who {
		t.Errorf("from the cache: %s", cached)
	}
	findings := studytest.Must(crops.Health(t.Context(), d, set))(t)
	if len(findings) != 1 || findings[0].Problem != (crops.Gaps{Lost: 4, Frames: 9}) {
		t.Errorf("findings: %v", findings)
	}
	if neutrals := d.Neutrals(set.Usable); neutrals[8] != 1 {
		t.Errorf("with no face in the first frame, the neutrals are %v", neutrals)
	}
	other := face.Eyes{Left: face.Point{X: 220, Y: 93}, Right: face.Point{X: 260, Y: 93}}
	edited := d.Edited(dataset.Edits{}.WithEyes(d.Faces[0].File, other).WithNeutralAt("two.mkv", 0.8))
	if who, set = followed(t, edited); who != "---bbb-b-" || edited.Neutrals(set.Usable)[7] != 4 {
		t.Errorf("asked for the other, followed %s", who)
	}
}

func TestAStillClipIsOnePersonAndNoDuplicate(t *testing.T) {
	d := staged(t, "a", "a", "a", "", "a")
	faces := studytest.Must(study.Load(t.Context(), d, study.Selection{Frame: clipCrops.Frame}, parallel.Silent))(t)
	if faces.Len() != 4 || len(faces.Subjects) != 1 || len(faces.Lost()) > 0 {
		t.Errorf("%d faces of %v; left out %v", faces.Len(), faces.Subjects, faces.LeftOut)
	}
}

func TestRealClipsAreFollowed(t *testing.T) {
	cliptest.Need(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	d, err := importer.Open(t.Context(), "../../../../shared/data/clips", importer.Options{})
	if err != nil {
		t.Skip("the real clips are absent")
	}
	who, _ := followed(t, d)
	if d.People() != 3 || 4*strings.Count(who, "-") > len(who) || slices.Contains(d.Neutrals(nil)[1:13], -1) {
		t.Errorf("%d people; followed %s", d.People(), who)
	}
}
