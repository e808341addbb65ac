package figuretest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gaborscope/engine/draw/figure"
)

// Labels are fifteen names, long and short.
var Labels = []string{
	"AU1 Inner brow raiser",
	"AU2 Outer brow raiser",
	"AU4 Brow lowerer",
	"AU5 Upper lid raiser",
	"AU6 Cheek raiser",
	"AU7 Lid tightener",
	"AU9 Nose wrinkler",
	"AU12 Lip corner puller, both sides",
	"AU15 Lip corner depressor",
	"AU17 Chin raiser",
	"AU20 Lip stretcher",
	"AU23 Lip tightener",
	"AU24 Lip pressor",
	"AU25 Lips part",
	"ethnicity=east_asian_and_white",
}

var featureSets = []string{"Raw pixels", "Gabor 8×8", "Gabor energy"}

func normal(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

func chart(id, title string, c *figure.Chart) figure.Figure {
	return figure.Figure{
		ID:      id,
		Title:   title,
		Caption: "The caption of " + id + ".",
		Credit:  "Made-up numbers.",
		Panels:  []figure.Panel{{Chart: c}},
	}
}

// detCurve is a staircase of so many points for classes that lie apart by separation.
func detCurve(name string, colour int, separation float64, points int) figure.Series {
	random := rand.New(rand.NewPCG(uint64(colour), uint64(separation*1000)))
	s := figure.Series{Name: name, Colour: colour}
	var scores [][2]float64
	for i := range points {
		scores = append(scores, [2]float64{random.NormFloat64() + separation*float64(i%2), float64(i % 2)})
	}
	slices.SortFunc(scores, func(a, b [2]float64) int { return int(math.Copysign(1, b[0]-a[0])) })
	accepts, rejects, each := 0, points/2, float64(points/2)
	for i, score := range scores {
		accepts, rejects = accepts+1-int(score[1]), rejects-int(score[1])
		x, y := float64(accepts)/each, float64(rejects)/each
		spread := 0.1 * math.Sqrt(y*(1-y))
		s.X, s.Y, s.Low, s.High = append(
			s.X,
			x,
		), append(
			s.Y,
			y,
		), append(
			s.Low,
			max(y-spread, 0),
		), append(
			s.High,
			min(y+spread, 1),
		)
		if accepts == rejects {
			s.Dots, s.Note = []int{i}, fmt.Sprintf("EER %.1f%%", 100*x)
		}
	}
	return s
}

func detChart(series ...figure.Series) *figure.Chart {
	axis := func(label string) figure.Axis {
		return figure.Axis{Label: label, Scale: figure.Probit, Percent: true, Min: 0.005, Max: 0.6}
	}
	return &figure.Chart{
		X:        axis("False accept rate"),
		Y:        axis("False reject rate"),
		Series:   series,
		Diagonal: true,
		Square:   true,
	}
}

// DET has a curve with a band for each name. The third is perfect.
func DET(names []string, points int) figure.Figure {
	c := detChart()
	for i, name := range names {
		separation := 1.5 + 0.9*float64(i%2) + 0.1*float64(i)
		if i == 2 {
			separation = 20
		}
		c.Series = append(c.Series, detCurve(name, i, separation, points))
	}
	return chart(fmt.Sprintf("det-%d", len(names)), "Detection error trade-off", c)
}

// DETGrid has a panel for each of so many labels.
func DETGrid(panels int) figure.Figure {
	f := chart(fmt.Sprintf("det-grid-%d", panels), "Raw pixels against Gabor features", nil)
	f.Panels, f.Partial = nil, panels == 2
	for i, label := range Labels[:panels] {
		c := detChart()
		for j, name := range featureSets {
			c.Series = append(c.Series, detCurve(name, j, 1.4+0.6*float64(j)+0.3*float64(i%5), 400))
		}
		f.Panels = append(f.Panels, figure.Panel{Title: label, Chart: c})
	}
	return f
}

func byLabel(id string, shape figure.Shape, sideways bool) figure.Figure {
	c := &figure.Chart{X: figure.Axis{Categories: Labels}, Y: figure.Axis{Label: "Equal error rate", Percent: true}}
	for j, name := range featureSets {
		s := figure.Series{Name: name, Colour: j, Shape: shape}
		for i := range Labels {
			rate := (0.2 + 0.1*math.Sin(float64(i*i))) / (1 + 0.6*float64(j))
			s.X, s.Y, s.Low, s.High = append(
				s.X,
				float64(i),
			), append(
				s.Y,
				rate,
			), append(
				s.Low,
				rate*0.75,
			), append(
				s.High,
				rate*1.3,
			)
		}
		if sideways {
			s.X, s.Y = s.Y, s.X
		}
		c.Series = append(c.Series, s)
	}
	if sideways {
		c.X, c.Y = c.Y, c.X
	}
	return chart(id, "Error by label", c)
}

// curve samples y at n evenly spaced places.
func curve(
	name string,
	colour int,
	shape figure.Shape,
	from, step float64,
	n int,
	y func(x float64) float64,
) figure.Series {
	s := figure.Series{Name: name, Colour: colour, Shape: shape}
	for i := range n {
		x := from + float64(i)*step
		s.X, s.Y = append(s.X, x), append(s.Y, y(x))
	}
	return s
}

func bankSizes() figure.Figure {
	s := curve(
		"Mean of 15 labels",
		0,
		figure.LineAndPoints,
		0,
		1,
		8,
		func(x float64) float64 { return 0.17 + 0.06/(1+x*x) },
	)
	for _, y := range s.Y {
		s.Low, s.High = append(s.Low, y-0.015), append(s.High, y+0.02)
	}
	return chart("bank-size", "Mean EER by bank size", &figure.Chart{
		X: figure.Axis{
			Label:      "Filter bank",
			Categories: []string{"raw", "2×2", "4×4", "8×8", "16×16", "32×32", "64×64", "128×128"},
		},
		Y: figure.Axis{Label: "Mean EER", Percent: true},
		Series: []figure.Series{
			s,
		},
		Marks: []figure.Mark{{At: 0.23, Horizontal: true, Name: "Raw pixels", Colour: figure.Muted}},
	})
}

func hog(seed int) *figure.Chart {
	s := curve("HOG", 0, figure.Line, 0, 1, 180, func(x float64) float64 {
		return 0.004 + 0.004*math.Pow(math.Cos(x*math.Pi/90), 6) + 0.0005*math.Sin(x/7+float64(seed))
	})
	s.Dots = []int{0, 45, 90, 135}
	c := &figure.Chart{
		X: figure.Axis{
			Label: "Orientation (°)",
			Max:   180,
			Step:  45,
		},
		Y: figure.Axis{Label: "Share of votes", Percent: true},
		Series: []figure.Series{
			s,
		},
		Arrows: []figure.Arrow{
			{From: 0, To: 90, Name: "Orthogonal pair"},
			{From: 22.5, To: 112.5, Name: "Orthogonal pair"},
		},
	}
	for _, at := range []float64{0, 22.5, 90, 112.5} {
		c.Marks = append(c.Marks, figure.Mark{At: at, Name: "Selected", Colour: 1})
	}
	return c
}

func hogRows(rows int) figure.Figure {
	f := figure.Figure{
		ID:      fmt.Sprintf("hog-%d", rows),
		Title:   "Average faces and their orientations",
		Columns: 2,
		Widths:  []float64{1, 2.5},
	}
	for i := range rows {
		face := &figure.Pictures{Tiles: []figure.Tile{{Photo: Face(i).Grey(0, 1)}}, Smooth: true, Faces: true}
		f.Panels = append(
			f.Panels,
			figure.Panel{Pictures: face},
			figure.Panel{Title: fmt.Sprintf("view=left_%d (102 faces)", i), Chart: hog(i)},
		)
	}
	return f
}

func polar() figure.Figure {
	c := hog(0)
	c.Polar = true
	return chart("polar", "Orientations", c)
}

func histogram() figure.Figure {
	c := &figure.Chart{
		X:     figure.Axis{Label: "Score"},
		Y:     figure.Axis{Label: "Faces", Whole: true},
		Marks: []figure.Mark{{At: 0.1, Name: "Threshold", Colour: figure.Muted}},
	}
	for i, name := range []string{"Neutral", "Smiling"} {
		c.Series = append(c.Series, curve(name, i, figure.Bars, -3, 0.25, 25, func(x float64) float64 {
			return math.Round(40 * math.Exp(-math.Pow(x+0.8-1.8*float64(i), 2)))
		}))
	}
	return chart("histogram", "Scores", c)
}

func rates() figure.Figure {
	c := &figure.Chart{
		X: figure.Axis{Label: "Components", Whole: true},
		Y: figure.Axis{Label: "Recognition rate", Percent: true},
	}
	for i, name := range []string{"Eigenfaces", "5×8, L2", "5×4, L2", "5×8, cosine", "5×4, Mahalanobis"} {
		c.Series = append(c.Series, curve(name, i-1, figure.Line, 1, 1, 200, func(x float64) float64 {
			return math.Round((0.85+0.03*float64(i))*(1-math.Exp(-x/float64(8+4*i)))*200) / 200
		}))
	}
	return chart("rate", "Recognition rate against components", c)
}

func match() figure.Figure {
	c := &figure.Chart{
		X: figure.Axis{Label: "Rank", Scale: figure.Log, Whole: true},
		Y: figure.Axis{Label: "Match rate", Percent: true},
	}
	c.Series = append(
		c.Series,
		curve("", 0, figure.Line, 1, 1, 3000, func(x float64) float64 { return normal(0.4 + math.Log(x)/3) }),
	)
	return chart("match", "Cumulative match", c)
}
