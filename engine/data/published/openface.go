package published

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"gaborscope/engine/data/pointfile"
)

// openFaceRow is a line of OpenFace's output, by column name.
// The case of a name matters: X_0 is in space, x_0 in the image.
type openFaceRow struct {
	header []string
	places map[string]int
	cells  []string
}

func (r openFaceRow) cell(name string) string {
	if c, ok := r.places[name]; ok {
		return r.cells[c]
	}
	return ""
}

func (r openFaceRow) number(name string) float64 {
	number, _ := strconv.ParseFloat(r.cell(name), 64)
	return number
}

// openFaceRows returns the rows in which a face was found; false if the text is not OpenFace's.
func openFaceRows(text string) ([]openFaceRow, bool) {
	const mostTitles = 8
	var rows []openFaceRow
	titles := 0
	row := openFaceRow{places: map[string]int{}}
	for fields := range lines(text) {
		if row.header == nil {
			if !slices.Contains(fields, "confidence") {
				titles++
				if titles > mostTitles {
					break
				}
				continue
			}
			row.header = fields
			for c, name := range fields {
				row.places[name] = c
			}
			continue
		}
		row.cells = fields
		if len(fields) == len(row.header) && row.cell("success") != "0" {
			rows = append(rows, row)
		}
	}
	return rows, row.header != nil
}

var openFaceUnit = regexp.MustCompile(`^AU0*(\d+)(?:_c|(_r))$`)

// putActionUnits names presence AU12 and intensity AU12_r.
func (s *Set) putActionUnits(photos []int, row openFaceRow) {
	for c, name := range row.header {
		parts := openFaceUnit.FindStringSubmatch(name)
		if parts != nil {
			s.put(photos, "AU"+parts[1]+parts[2], row.cells[c])
		}
	}
}

// readOpenFaceStills reads tables named after a photo. Of several faces, it takes the surest.
func (s *Set) readOpenFaceStills(ctx context.Context) {
	var read []string
	for i, file := range s.companions(s.ending(".csv"), ".csv") {
		if file == "" || ctx.Err() != nil {
			continue
		}
		rows, ok := openFaceRows(s.text(file))
		if ok {
			read = append(read, file)
		}
		if len(rows) == 0 {
			continue
		}
		row := slices.MaxFunc(rows, func(a, b openFaceRow) int {
			return cmp.Compare(a.number("confidence"), b.number("confidence"))
		})
		s.putActionUnits([]int{i}, row)
		p := &s.Photos[i]
		if !p.Eyes.Known() {
			s.markFrom([]int{i}, row.coordinates(), "OpenFace")
			p.Eyes = pointfile.Turned(p.Eyes, row.number("pose_Ry")*180/math.Pi)
		}
	}
	s.markRead(read)
	s.take("_of_details.txt")
}

func (r openFaceRow) coordinates() []string {
	const points = 68
	var coordinates []string
	for n := range points {
		coordinates = append(coordinates, r.cell("x_"+strconv.Itoa(n)), r.cell("y_"+strconv.Itoa(n)))
	}
	return coordinates
}

// readOpenFaceVideos labels the crops that OpenFace cut from each video. Its points belong to the video, not to them.
func readOpenFaceVideos(ctx context.Context, s *Set) {
	photos := map[string][]int{}
	for i, p := range s.Photos {
		photos[Stem(p.File)] = []int{i}
	}
	for _, file := range s.ending(".csv") {
		rows, ok := openFaceRows(s.text(file))
		if !ok || ctx.Err() != nil {
			continue
		}
		s.markRead([]string{file})
		for _, row := range rows {
			crop := fmt.Sprintf("%s_aligned/frame_det_%02.0f_%06.0f",
				Stem(file), row.number("face_id"), row.number("frame"))
			s.putActionUnits(photos[crop], row)
		}
	}
}
