package published

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/data/table"
)

var ckEmotions = codes{
	"0": "neutral", "1": "anger", "2": "contempt", "3": "disgust",
	"4": "fear", "5": "happy", "6": "sadness", "7": "surprise",
}

// readCohnKanade keeps each sequence's first frame, as its neutral, and its last, which the labels describe.
func readCohnKanade(_ context.Context, s *Set) {
	subjects, sequences := s.values("subject"), s.values("sequence")
	peaks, firsts := map[string]int{}, map[string]int{}
	for i := range s.Photos {
		if subjects[i] == "" {
			continue
		}
		key := subjects[i] + "_" + sequences[i]
		if _, seen := firsts[key]; !seen {
			firsts[key] = i
		}
		peaks[key] = i
		s.Photos[i].dropped = true
	}
	for key, peak := range peaks {
		first := &s.Photos[firsts[key]]
		first.dropped = false
		s.Photos[peak].dropped = false
		first.Neutral = firsts[key] != peak || strings.HasSuffix(Stem(first.File), "_00000001")
		first.Reference = first.Neutral
	}
	s.Notes = append(s.Notes, "Of each sequence, the last frame is the sample and the first is its neutral; "+
		"the frames between are not used.")
	s.findBesideRoot("FACS", "_facs.txt")
	s.findBesideRoot("Emotion", "_emotion.txt")
	s.findBesideRoot("Landmarks", "_landmarks.txt")
	s.readPeakFiles(peaks, "_facs.txt", "FACS", facsCode)
	s.readPeakFiles(peaks, "_emotion.txt", "emotion", emotionName)
	s.readCodeSheets(peaks)
}

// findBesideRoot adds the annotations of a tree that lies next to the folder of images that was opened.
func (s *Set) findBesideRoot(tree, suffix string) {
	if len(s.ending(suffix)) > 0 {
		return
	}
	subjects, sequences := s.values("subject"), s.values("sequence")
	for i, p := range s.Photos {
		file := path.Join("..", tree, subjects[i], sequences[i], Stem(path.Base(p.File))+suffix)
		_, err := os.Stat(s.path(file))
		if err == nil && !p.dropped {
			s.Unread = append(s.Unread, file)
		}
	}
}

func (s *Set) readPeakFiles(peaks map[string]int, suffix, column string, parse func(string) (string, bool)) {
	for _, file := range s.take(suffix) {
		name := path.Base(file)
		peak, ok := peaks[name[:min(len(name), len("S005_001"))]]
		if !ok {
			continue
		}
		if value, ok := parse(s.text(file)); ok {
			s.column(column).Values[peak] = value
		} else if !slices.Contains(s.damaged, file) {
			s.damaged = append(s.damaged, file)
		}
	}
}

// facsCode turns lines of action unit and intensity into a code such as "4+12c".
// Intensity 0 means present but ungraded.
func facsCode(text string) (string, bool) {
	pairs, err := pointfile.Points(strings.Fields(text))
	terms := make([]string, len(pairs))
	for i, pair := range pairs {
		terms[i] = strconv.Itoa(int(pair.X))
		grade := int(pair.Y)
		if grade >= 1 && grade <= 5 {
			terms[i] += string(rune('a' + grade - 1))
		}
	}
	return strings.Join(terms, "+"), err == nil
}

func emotionName(text string) (string, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	name, ok := ckEmotions[fmt.Sprint(number)]
	return name, ok && err == nil
}

// readCodeSheets reads the original set's table of subject, session and FACS code.
func (s *Set) readCodeSheets(peaks map[string]int) {
	for _, file := range slices.Concat(s.ending(".xls"), s.ending(".xlsx"), s.ending(".csv")) {
		t, err := table.Read(s.path(file))
		if err != nil {
			continue // it is reported when it is tried as a table of labels
		}
		rows := append([][]string{t.Header}, t.Rows...)
		for r, row := range rows {
			subject := startingWith(row, "subject")
			session := startingWith(row, "session")
			code := startingWith(row, "facs")
			if min(subject, session, code) < 0 {
				continue
			}
			for _, row := range rows[r+1:] {
				if peak, ok := peaks["S"+threeDigits(row[subject])+"_"+threeDigits(row[session])]; ok {
					s.column("FACS").Values[peak] = row[code]
				}
			}
			s.markRead([]string{file})
			break
		}
	}
}

func startingWith(row []string, word string) int {
	return slices.IndexFunc(row, func(cell string) bool { return strings.HasPrefix(strings.ToLower(cell), word) })
}

func threeDigits(cell string) string {
	number, _ := strconv.ParseFloat(strings.TrimLeft(cell, "Ss"), 64)
	return fmt.Sprintf("%03.0f", number)
}
