package picture

import (
	"bytes"
	"image/png"
	"path/filepath"
	"testing"
)

// BenchmarkSmallGreyPNG is the reason for keeping a PNG reader beside the standard one.
func BenchmarkSmallGreyPNG(b *testing.B) {
	names, _ := filepath.Glob("../../../shared/data/crops-70x100/*.png")
	if names == nil {
		b.Skip("no real crops")
	}
	var files [][]byte
	for _, name := range names {
		files = append(files, contentOf(b, name))
	}
	for name, decodes := range map[string]func([]byte) bool{
		"ours": func(file []byte) bool { return smallGreyPNG(file) != nil },
		"standard": func(file []byte) bool {
			_, err := png.Decode(bytes.NewReader(file))
			return err == nil
		},
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if !decodes(files[i%len(files)]) {
					b.Fatal(names[i%len(files)])
				}
			}
		})
	}
}
