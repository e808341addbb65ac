package published

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	disfaLabels     = regexp.MustCompile(`(?i)(SN\d{3})_au(\d+)\.txt$`)
	disfaPlusLabels = regexp.MustCompile(`(?i)(SN\d{3}/[^/]+)/AU(\d+)\.txt$`)
	frameNumber     = regexp.MustCompile(`(\d+)\.\w+$`)
)

func frameOf(file string) int {
	parts := frameNumber.FindStringSubmatch(file)
	if parts == nil {
		return -1
	}
	frame, _ := strconv.Atoi(parts[1])
	return frame
}

// readDISFA matches frames, which users extract themselves and may number from 0, with labels numbered from 1.
func readDISFA(ctx context.Context, s *Set) {
	fromZero := slices.ContainsFunc(s.Photos, func(p Photo) bool { return frameOf(p.File) == 0 })
	offset := 0
	advice := "No frame is numbered 0, so frame 1 takes the labels' line 1. " +
		"If you numbered the frames from 0, keep one frame 0 in the folder."
	if fromZero {
		offset = 1
		advice = "The frames are numbered from 0, so frame 0 takes the labels' line 1."
	}
	s.Notes = append(s.Notes, advice)
	photos := map[string][]int{}
	for i, subject := range s.values("subject") {
		key := subject + "/" + strconv.Itoa(frameOf(s.Photos[i].File)+offset)
		photos[key] = append(photos[key], i)
	}
	s.readIntensities(ctx, disfaLabels, photos)
}

func readDISFAPlus(ctx context.Context, s *Set) {
	photos := map[string][]int{}
	sequences := s.values("sequence")
	for i, subject := range s.values("subject") {
		key := path.Join(subject, sequences[i], Stem(path.Base(s.Photos[i].File)))
		photos[key] = append(photos[key], i)
	}
	s.readIntensities(ctx, disfaPlusLabels, photos)
}

// readIntensities reads files of frame and intensity, whose paths give a recording and an action unit.
func (s *Set) readIntensities(ctx context.Context, labels *regexp.Regexp, photos map[string][]int) {
	var units []*Column
	for _, file := range s.take(".txt") {
		parts := labels.FindStringSubmatch(file)
		if parts == nil || ctx.Err() != nil {
			continue
		}
		unit := s.column("AU" + strings.TrimLeft(parts[2], "0"))
		if unit.Present == "" {
			unit.Present = ">=2"
			units = append(units, unit)
		}
		for fields := range lines(s.text(file)) {
			if len(fields) == 2 {
				s.put(photos[parts[1]+"/"+Stem(fields[0])], unit.Name, fields[1])
			}
		}
	}
	if len(units) == 0 {
		s.Notes = append(s.Notes, "No action-unit files were found. "+
			"Open the folder that holds both the images and the labels.")
		return
	}
	s.Notes = append(s.Notes, "Intensities of 2 and above count as present. "+
		"In each recording, the first frame with no action unit is the neutral.")
	hasNeutral := map[string]bool{}
	for i, p := range s.Photos {
		moves := slices.ContainsFunc(units, func(unit *Column) bool { return unit.Values[i] != "0" })
		folder := path.Dir(p.File)
		if !moves && !hasNeutral[folder] {
			s.Photos[i].Neutral = true
			hasNeutral[folder] = true
		}
	}
}
