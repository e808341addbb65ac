package charts

import (
	"image"

	"gaborscope/engine/average"
	"gaborscope/engine/dataset"
	"gaborscope/engine/gabor"
	"gaborscope/engine/orient"
	"gaborscope/engine/picture"
	"gaborscope/engine/recognise"
)

const BankWindow = 8

type Bench struct {
	Bank                         gabor.Bank
	W, H, Faces                  int
	Face                         picture.Plane
	Credit                       string
	FirstScale, FirstOrientation int
}

func Dataset(*dataset.Dataset) []Item                                   { return nil }
func Averages(*average.Result, *orient.Result) []Item                   { return nil }
func Difference(*average.Result, string, string) Item                   { return Item{} }
func Voters(*average.Result, string, float64) Item                      { return Item{} }
func Filters(Bench) []Item                                              { return nil }
func Filter(Bench, gabor.Filter) Item                                   { return Item{} }
func Orient(*orient.Result) []Item                                      { return nil }
func Recognise(*recognise.Result, func(file string) image.Image) []Item { return nil }
