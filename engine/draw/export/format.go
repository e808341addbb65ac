package export

import (
	"fmt"
	"slices"
	"strings"
)

// Format is a kind of file, named by its extension.
type Format string

// The formats. HTML is the report, which is not written here.
const (
	PNG  Format = "png"
	TIFF Format = "tiff"
	SVG  Format = "svg"
	PDF  Format = "pdf"
	CSV  Format = "csv"
	XLSX Format = "xlsx"
	PPTX Format = "pptx"
	HTML Format = "html"
)

// Formats lists those that one figure can be written in.
func Formats() []Format { return []Format{PNG, TIFF, SVG, PDF, CSV, XLSX, PPTX} }

// ParseFormats reads a list such as "png,svg", which may include html. "none" gives nil and "all" every format.
func ParseFormats(list string) ([]Format, error) {
	known := append(Formats(), HTML)
	list = strings.ToLower(strings.TrimSpace(list))
	switch list {
	case "none":
		return nil, nil
	case "all":
		return known, nil
	}
	var formats []Format
	for name := range strings.SplitSeq(list, ",") {
		format := Format(strings.TrimSpace(name))
		if format == "tif" {
			format = TIFF
		}
		if !slices.Contains(known, format) {
			choices := strings.Trim(fmt.Sprint(known), "[]")
			return nil, fmt.Errorf("%q is not a figure format: choose from %s, or say all or none", format, choices)
		}
		if !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	}
	return formats, nil
}

func (f Format) holdsNumbers() bool { return f == CSV || f == XLSX }
