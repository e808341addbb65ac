package figuretest

import (
	"fmt"
	"math"

	"gaborscope/engine/numeric/raster"

	"gaborscope/engine/draw/figure"
)

// Title has Greek, accents and characters that mean something in markup.
const Title = "θ = π/8, 5×8, Müller <b>&"

// All returns one figure of each kind.
func All() []figure.Figure {
	edited := DET(
		featureSets,
		600,
	).Edited(figure.Edits{Title: Title, XLabel: "False *accept* rate, **all** ∇ faces", Legend: figure.TopRight})
	edited.ID = "edited"
	return []figure.Figure{
		DET(featureSets, 600),
		DET(Labels, 600),
		edited,
		DETGrid(2),
		DETGrid(15),
		byLabel("bars", figure.Bars, false),
		byLabel("points", figure.Points, true),
		bankSizes(),
		hogRows(2),
		hogRows(10),
		polar(),
		histogram(),
		rates(),
		match(),
		Cover(), Summary(), Bank(3, 16),
		operators(),
		Weights(),
		Sheet(),
		results(),
		heat(),
		figure.Combine(
			"combined",
			"Several at once",
			[]figure.Figure{DET(featureSets, 600), bankSizes(), Weights(), histogram(), Bank(3, 16)},
		),
	}
}

// Cover is a title slide.
func Cover() figure.Figure {
	text := &figure.Text{Paragraphs: []string{"102 people, 1,020 photos", "Made with Gaborscope"}, Cover: true}
	return figure.Figure{ID: "cover", Title: "What a smile looks like", Panels: []figure.Panel{{Text: text}}}
}

// Summary is a slide of bullets.
func Summary() figure.Figure {
	text := &figure.Text{Bullets: true, Paragraphs: []string{
		"Smiles were told from neutral faces with few errors.",
		"Gabor features did better than raw pixels for most of the fifteen labels, though for some of them " +
			"the difference lies within what chance could give.",
		Title,
	}}
	return figure.Figure{ID: "summary", Title: "In short", Panels: []figure.Panel{{Text: text}}}
}

// Scripts has a series named in each of Chinese, Japanese, Korean, Hebrew and Arabic.
func Scripts() figure.Figure {
	f := DET([]string{"微笑的脸", "笑顔の写真", "웃는 얼굴", "חיוך (12 פנים)", "وجه مبتسم 12", "Group שלום 25 left"}, 60)
	f = f.Edited(figure.Edits{Title: "表情の検出, זיהוי הבעות", XLabel: "معدل **القبول** الخاطئ", YLabel: "오거부율 (%)"})
	f.ID = "scripts"
	return f
}

// Parts returns n figures of unlike shapes, for combining.
func Parts(n int) []figure.Figure {
	return []figure.Figure{
		DET(featureSets, 200), bankSizes(), Weights(), histogram(), rates(), operators(),
		polar(), byLabel("points", figure.Points, true), Bank(3, 16), match(), hogRows(2), results(),
	}[:n]
}

func plane(w, h int, value func(x, y float64) float64) raster.Plane {
	p := raster.NewPlane(w, h)
	for i := range p.Pix {
		p.Pix[i] = float32(value(2*float64(i%w)/float64(w)-1, 2*float64(i/w)/float64(h)-1))
	}
	return p
}

func blob(x, y, wide, tall float64) float64 { return math.Exp(-x*x/(wide*wide) - y*y/(tall*tall)) }

// Face is a cartoon whose mouth depends on the seed.
func Face(seed int) raster.Plane {
	return plane(70, 100, func(x, y float64) float64 {
		return 0.2 + 0.65*blob(
			x,
			y,
			0.9,
			1,
		) - 0.5*blob(
			math.Abs(x)-0.35,
			y+0.25,
			0.15,
			0.07,
		) - 0.4*blob(
			x,
			y-0.45,
			0.25+0.02*float64(seed%7),
			0.06,
		)
	})
}

func pictures(id, title string, p *figure.Pictures) figure.Figure {
	return figure.Figure{ID: id, Title: title, Panels: []figure.Panel{{Pictures: p}}}
}

// Bank is rows by columns of wavelets.
func Bank(rows, columns int) figure.Figure {
	p := &figure.Pictures{
		Columns:  columns,
		RowNames: []string{"Real part", "Imaginary part", "Frequency response"},
		Map:      figure.Diverging,
	}
	for i := range rows * columns {
		p.Tiles = append(p.Tiles, figure.Tile{Values: plane(48, 48, func(x, y float64) float64 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 4)
			return blob(x, y, 0.5, 0.5) * math.Cos(float64(5+i%columns/4*4)*(x*cos+y*sin)+float64(i/columns))
		})})
	}
	return pictures("bank", "The filter bank", p)
}

func operators() figure.Figure {
	p := &figure.Pictures{Map: figure.Sequential, Max: 1, Bar: "Gain, relative to the peak"}
	for i := range 6 {
		p.Tiles = append(
			p.Tiles,
			figure.Tile{Caption: fmt.Sprintf("%d×%[1]d", 2<<i), Values: plane(32, 32, func(x, y float64) float64 {
				return blob(
					math.Hypot(x, y)-0.4,
					0,
					0.25,
					1,
				) * (1 - math.Pow(math.Sin(float64(2+i)*math.Atan2(y, x)), 2)/float64(1+i))
			})},
		)
	}
	return pictures("operators", "S across bank sizes", p)
}

// Weights is signed values over a face.
func Weights() figure.Figure {
	values := plane(70, 100, func(x, y float64) float64 {
		return blob(math.Abs(x)-0.4, y-0.4, 0.2, 0.15) - 0.7*blob(x, y-0.5, 0.2, 0.1)
	})
	return pictures("weights", "Where the detector looks", &figure.Pictures{
		Tiles: []figure.Tile{
			{Photo: Face(0).Grey(0, 1), Values: values},
		},
		Map:    figure.Diverging,
		Bar:    "Weight",
		Smooth: true,
		Faces:  true,
	})
}

// Sheet is captioned photographs.
func Sheet() figure.Figure {
	p := &figure.Pictures{Smooth: true, Faces: true}
	for i := range 22 {
		p.Tiles = append(
			p.Tiles,
			figure.Tile{
				Photo:   Face(i).Grey(0, 1),
				Caption: fmt.Sprintf("%03d_smiling_front.jpg\nscore %.2f", i, 1/float64(i+1)),
			},
		)
	}
	return pictures("sheet", "False accepts", p)
}

func results() figure.Figure {
	t := &figure.Table{
		Header: []string{"Label", "Features", "Feature length", "Time (s)", "Accuracy, with its 95% interval"},
	}
	for i, label := range Labels {
		t.Rows = append(
			t.Rows,
			[]string{
				label,
				featureSets[i%3],
				fmt.Sprint(700 * (i + 1)),
				fmt.Sprintf("%.1f", 1.7*float64(i)),
				"91.2% (88.0 to 94.1)",
			},
		)
	}
	return figure.Figure{ID: "table", Title: "Results", Panels: []figure.Panel{{Table: t}}}
}

func heat() figure.Figure {
	t := &figure.Table{Header: append([]string{"Label"}, Labels...)}
	for i, label := range Labels {
		row, shades := []string{label}, []float64{math.NaN()}
		for j := range Labels {
			share := math.Abs(math.Cos(float64(i*i-j*j) / 9))
			row, shades = append(row, fmt.Sprintf("%.0f", 100*share)), append(shades, share)
		}
		t.Rows, t.Shade = append(t.Rows, row), append(t.Shade, shades)
	}
	return figure.Figure{ID: "heat", Title: "Labels that occur together (%)", Panels: []figure.Panel{{Table: t}}}
}
