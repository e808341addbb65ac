// Package report writes a project's results as one HTML file.
package report

import (
	"context"
	"errors"
	"io"

	"gaborscope/engine/average"
	"gaborscope/engine/dataset"
	"gaborscope/engine/detect"
	"gaborscope/engine/figure"
	"gaborscope/engine/orient"
	"gaborscope/engine/recognise"
)

type Study struct {
	Name, Methods, Command string
	Notes                  []string
	Figures                []figure.Figure
}

type Report struct {
	Title   string
	Data    *dataset.Dataset
	Studies []Study
	Style   figure.Style
}

func (r Report) Write(context.Context, io.Writer) error { return errors.ErrUnsupported }
func DetectMethods(*detect.Result) string               { return "" }
func OrientMethods(*orient.Result) string               { return "" }
func RecogniseMethods(*recognise.Result) string         { return "" }
func AverageMethods(*average.Result) string             { return "" }
