package peertest

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/picture"
)

// recordedDemo is the version of the demo on which the peer was run.
const recordedDemo = "2"

var cropsFolder = flag.String("crops", "", "keep the crops in this `folder`, for record.py")

func TestMain(m *testing.M) {
	flag.Parse()
	scratch, err := os.MkdirTemp("", "peertest")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if *cropsFolder == "" {
		*cropsFolder = scratch
	}
	if err := drawCrops(context.Background(), filepath.Join(scratch, "demo")); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func folderOf(frame face.Frame) string {
	return filepath.Join(*cropsFolder, fmt.Sprintf("%dx%d", frame.W, frame.H))
}

func drawCrops(ctx context.Context, demoFolder string) error {
	if err := demo.Write(ctx, demoFolder, demo.Options{People: 20, Seed: 1}, parallel.Silent); err != nil {
		return err
	}
	d, err := importer.Open(ctx, demoFolder, importer.Options{})
	if err != nil {
		return err
	}
	if err := writeCrops(ctx, d, face.DetectionFrame()); err != nil {
		return err
	}
	return writeCrops(ctx, d, face.SquareFrame())
}

// writeCrops cuts by the annotated eyes alone, so that the eye finder plays no part.
func writeCrops(ctx context.Context, d *dataset.Dataset, frame face.Frame) error {
	folder := folderOf(frame)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	rows := make([]string, len(d.Faces))
	for i, f := range d.Faces {
		content, err := os.ReadFile(filepath.Join(d.Root, f.File))
		if err != nil {
			return err
		}
		photo, err := picture.Read(ctx, content, nil)
		if err != nil {
			return err
		}
		pgm := fmt.Appendf(nil, "P5 %d %d 255\n", frame.W, frame.H)
		pgm = append(pgm, align.Grey(photo.Grey(photo.Bounds()), f.Eyes, frame).Pix...)
		name := fmt.Sprintf("%03d.pgm", i)
		if err := os.WriteFile(filepath.Join(folder, name), pgm, 0o600); err != nil {
			return err
		}
		rows[i] = name + "," + f.Subject
	}
	header := "file,subject"
	for _, column := range d.Columns {
		header += "," + column.Name
		for i, value := range column.Values {
			rows[i] += "," + value
		}
	}
	labels := header + "\n" + strings.Join(rows, "\n") + "\n"
	return os.WriteFile(filepath.Join(folder, "labels.csv"), []byte(labels), 0o600)
}
