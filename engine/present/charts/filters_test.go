package charts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/gabor"
)

func TestTheWindowOnALargeBankPicksItsOwnFilters(t *testing.T) {
	b := Bench{Bank: gabor.NewBank(gabor.Gabor, 128, 128), W: 70, H: 100, Scale: 40, Orientation: 500}
	for _, id := range []string{"bank-even", "bank-odd", "bank-fourier"} {
		v := made(t, id, Filters(b)...)
		grid := v.Figure.Panels[0].Pictures
		named := len(grid.RowNames) == BankWindow && len(grid.ColumnNames) == BankWindow
		if len(grid.Tiles) != BankWindow*BankWindow || !named {
			t.Fatalf("%s has %d tiles", id, len(grid.Tiles))
		}
		pick, _ := v.Point(figure.Hit{Tile: 2*BankWindow + 3})
		if pick.Filter == nil || *pick.Filter != b.Bank.Filter(40, 63) {
			t.Errorf("%s picked %+v", id, pick.Filter)
		}
	}
}

func TestKernelsAreCentredAndSpectraPointAtTheirAngle(t *testing.T) {
	b := Bench{Bank: gabor.NewBank(gabor.Gabor, 4, 4), W: 70, H: 100}
	const diagonal = 1 // the finest scale, at 45°
	peak := func(id string) (x, y int) {
		p := made(t, id, Filters(b)...).Figure.Panels[0].Pictures.Tiles[diagonal].Values
		i := slices.Index(p.Pix, slices.Max(p.Pix))
		return i%p.W - p.W/2, i/p.W - p.H/2
	}
	x, y := peak("bank-even")
	if x != 0 || y != 0 {
		t.Errorf("the even kernel peaks %d, %d from its centre", x, y)
	}
	x, y = peak("bank-fourier")
	if x < 15 || max(x-y, y-x) > 1 {
		t.Errorf("the spectrum of a 45° filter peaks at %d, %d", x, y)
	}
}

func TestEveryFamilyAndTheSmallestBankCanBeShown(t *testing.T) {
	for _, family := range []gabor.Family{gabor.Gabor, gabor.LogGabor, gabor.Haar, gabor.Wavelet} {
		b := Bench{Bank: gabor.NewBank(family, 1, 1), W: 9, H: 12}
		for _, item := range append(Filters(b), Filter(b, b.Bank.Filter(0, 0))) {
			v := made(t, item.ID, item)
			drawAndPoint(t, v)
			if v.Figure.HasFaces() {
				t.Errorf("%s shows a face where there is none", item.ID)
			}
		}
	}
}

// The margin paper's section 2 counts 165,888 features a face for this bank; here each has two parts.
func TestMemoryFollowsThePapersExample(t *testing.T) {
	bench := Bench{Bank: gabor.NewBank(gabor.Gabor, 9, 8), W: 48, H: 48, Faces: 10_000}
	f := made(t, "memory", Filters(bench)...).Figure
	if s := f.Panels[0].Chart.Series[0]; s.X[s.Dots[0]] != 72 || !near(s.Y[s.Dots[0]], 165_888*2*4*10_000/1e9) {
		t.Errorf("the responses take %g GB", s.Y[s.Dots[0]])
	}
	if !strings.Contains(f.Caption, "13.3 GB") || !strings.Contains(f.Caption, "92.2 MB") {
		t.Errorf("the caption is %q", f.Caption)
	}
}

func BenchmarkLargestBank(b *testing.B) {
	for _, family := range []gabor.Family{gabor.Gabor, gabor.LogGabor} {
		for _, size := range [][2]int{{70, 100}, {128, 128}, {92, 112}} {
			for _, item := range Filters(Bench{Bank: gabor.NewBank(family, 128, 128), W: size[0], H: size[1]})[:4] {
				b.Run(fmt.Sprint(family, size, item.ID), func(b *testing.B) {
					for b.Loop() {
						must(item.Make(b.Context()))
					}
				})
			}
		}
	}
}
