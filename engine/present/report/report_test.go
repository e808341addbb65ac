package report

import (
	"context"
	"errors"
	"math"
	"regexp"
	"strings"
	"testing"

	"gaborscope/engine/data/clips"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/raster"
)

const markup = `<script>alert("θ")</script>`

// sample has markup wherever a user's text can go, and one face of the given grey.
func sample(grey float32) Report {
	face := raster.Plane{W: 2, H: 1, Pix: []float32{grey, 1}}
	drawn := figure.Figure{Title: markup, Caption: markup, Credit: markup, Panels: []figure.Panel{
		{Title: markup, Chart: &figure.Chart{
			Series: []figure.Series{{Name: markup, X: []float64{0, 1}, Y: []float64{1, 2}}},
		}},
		{Pictures: &figure.Pictures{Faces: true, Max: 1, Tiles: []figure.Tile{{Values: face}}}},
	}}
	tabled := figure.Figure{Credit: "The makers", Partial: true, Panels: []figure.Panel{{Table: &figure.Table{
		Header: []string{markup, "EER"}, Rows: [][]string{{markup, "18.6%"}}, Shade: [][]float64{{math.NaN(), 0.5}},
	}}}}.Edited(figure.Edits{Title: "Rates *in vivo*"})
	return Report{
		Title: markup,
		Data: &dataset.Dataset{
			Root: "/home/someone", Name: markup, SubjectFrom: "a column",
			Faces:   []dataset.Face{{Subject: "a"}, {Subject: "a"}, {Subject: "b"}},
			Columns: []dataset.Column{{Name: markup, Values: []string{"left", "left", ""}}},
		},
		Studies: []Study{
			{
				Name: markup, Methods: markup + hogPaper.cite(), Command: markup,
				Notes: []string{markup}, Figures: []figure.Figure{drawn, tabled},
			},
			{Name: "Again", Command: "gaborscope detect faces --labels a", Figures: []figure.Figure{drawn}},
		},
	}
}

func written(t *testing.T, r Report) string {
	t.Helper()
	var page strings.Builder
	if err := r.Write(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestReportHoldsEverythingAsPlainText(t *testing.T) {
	page := written(t, sample(0))
	for _, want := range []string{
		"&lt;script&gt;", "holds 3 photos of 2 people", "left (2)", "Figure 2", "Table 1: Rates <i>in vivo</i>",
		">18.6%</td>", "/ 30%", "The run was unfinished", "gaborscope detect faces --labels a", "<p>The makers</p>",
		marginPaper.Title, orientationPaper.Title, hogPaper.Title,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	for _, unwanted := range []string{"<script", "ZgotmplZ", "/home/someone", eigenfacePaper.Title} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the report holds %q", unwanted)
		}
	}
	if strings.Count(page, "<svg") != 2 {
		t.Error("the two figures, and only they, should be drawn")
	}
}

func TestAReportCountsAClipInFrames(t *testing.T) {
	r := sample(0)
	for frames, want := range []string{"3 photos", "3 images", "3 images", "3 frames"} {
		for i := range frames {
			r.Data.Faces[i].Clip = new(clips.Clip)
		}
		if !strings.Contains(written(t, r), "holds "+want) {
			t.Errorf("with %d frames, the report lacks %q", frames, want)
		}
	}
}

func TestReportNeedsNoOtherFile(t *testing.T) {
	links := regexp.MustCompile(`(?:href="|src="|url\(["']?)(.{5})`).FindAllStringSubmatch(written(t, sample(0)), -1)
	for _, link := range links {
		if link[1] != "data:" && link[1][0] != '#' {
			t.Errorf("the report points at %s", link[0])
		}
	}
	if len(links) == 0 {
		t.Error("no link, font or picture was found to check")
	}
}

func TestOnlyTheFacesDecideWhetherTwoReportsDiffer(t *testing.T) {
	dark, light := sample(0), sample(0.5)
	page := written(t, dark)
	if page != written(t, sample(0)) || page == written(t, light) {
		t.Error("equal reports should give equal bytes, and different faces different ones")
	}
	dark.Style.NoFaces, light.Style.NoFaces = true, true
	if written(t, dark) != written(t, light) {
		t.Error("a face leaves a trace although faces are left out")
	}
}

func TestAFailedReportWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var page strings.Builder
	if err := sample(0).Write(ctx, &page); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	if err := (Report{Style: figure.Style{Width: 1}}).Write(t.Context(), &page); err == nil || page.Len() > 0 {
		t.Errorf("a bad style gave %v, and %d bytes were written", err, page.Len())
	}
}
