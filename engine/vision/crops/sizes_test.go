package crops

import (
	"image"
	"strings"
	"testing"

	"gaborscope/engine/data/face"
)

func TestImagesOfOneShapeTakeTheCommonestSize(t *testing.T) {
	usual := drawnFiles(t, 22, face.DetectionFrame())
	larger := drawnFiles(t, 11, face.DetectionFrame().Scaled(1.33))
	var files [][]byte
	for i := range larger { // the rarer size stands wherever the first look falls
		files = append(files, larger[i], usual[i], usual[11+i])
	}
	files[31] = stripes(100, 70)
	files[32] = drawnFiles(t, 1, face.DetectionFrame().Scaled(0.55))[0]
	set := load(t, folderOf(t, files...), Settings{Align: None})
	want := make([]Kind, len(files))
	want[31] = WrongSize
	expectKinds(t, set, want...)
	if set.W != 70 || set.H != 100 || !strings.Contains(set.How, "12 of another size") {
		t.Fatal(set.How)
	}
	if set.Faces[31].Problem != (OtherShape{image.Pt(100, 70), image.Pt(70, 100)}) {
		t.Errorf("the wide image has the problem %v", set.Faces[31].Problem)
	}
	for _, resized := range []int{0, 32} {
		gap := 0
		for k, v := range set.Faces[resized].Pix {
			difference := int(v) - int(set.Faces[1].Pix[k])
			gap += max(difference, -difference)
		}
		if gap > 5*70*100 {
			t.Errorf("image %d is %d grey levels from the same face cut at that size", resized, gap/7000)
		}
	}
}

func TestTheCommonestShapeWinsOverTheCommonestSize(t *testing.T) {
	counts := map[image.Point]int{{90, 90}: 4, {70, 100}: 3, {140, 200}: 2, {93, 133}: 2}
	size := usualSize(counts)
	if size != image.Pt(70, 100) {
		t.Errorf("got %v", size)
	}
}
