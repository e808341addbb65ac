package stimuli

import (
	"errors"
	"fmt"
	"image"
	"math"

	"gaborscope/engine/data/face"
	"gaborscope/engine/study/average"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/head"
	"gaborscope/engine/vision/mesh"
	"gaborscope/engine/vision/picture"
	"gaborscope/engine/vision/warp"
)

// MostTurn is how many degrees a head may be turned, and still be warped as if it faced the camera.
const MostTurn = 20

// Unsound says why a face cannot be warped, or is nil.
func Unsound(crop *crops.Crop) error {
	const mostTilt = 30 // degrees, up or down
	found := crop.Mesh.Unpack()
	if found == nil {
		return errors.New("no face was seen from the front")
	}
	low, high := found.Bounds()
	switch size := crop.Hash.Size; {
	case math.Abs(found.Yaw) > MostTurn || math.Abs(found.Pitch) > mostTilt:
		return errors.New("the head is turned")
	case low.X < -1 || low.Y < -1 || high.X > float64(size.X) || high.Y > float64(size.Y):
		return errors.New("the face is cut off by the edge of the photo")
	case found.Covered || found.Verdict != mesh.Sure:
		return errors.New("the face is covered or unclear")
	}
	return nil
}

// sitting is a source that is ready to be painted at any amount.
type sitting struct {
	average.Sitter // with no Matte, the Shape is only the picture's corners
	eyes           face.Eyes
	yaw            float64 // of a morph's end
	name           string
	placed         warp.Shape     // the Shape, in the stimulus
	other          average.Sitter // whose colours a change mixes in
	goal           warp.Shape     // that a change of 100% gives, in the stimulus
	grey           *image.Gray    // in place of all those, for a grey face that is only cut out
	isShort        bool           // the photo does not fill the picture
}

// sit returns a source, or why that one photo cannot give any stimulus.
func (m *Maker) sit(source int) (s *sitting, err error) {
	if m.Settings.Change.Kind == Morph {
		return m.sitMorph(), nil
	}
	row := m.faces.Rows[source]
	crop := &m.set.Faces[row]
	s = &sitting{name: m.faces.Files[source]}
	placement := m.faces.Placement(row, m.frame)
	around := warp.Corners(m.Size).Moved(placement.InPhoto)
	if m.set.AsIs {
		around = warp.Corners(crop.Hash.Size)
	}
	whole := image.Rectangle{Max: crop.Hash.Size}
	s.isShort = !around.Bounds().In(whole.Inset(-max(whole.Dx(), whole.Dy())/100 - 2))
	switch {
	case m.Settings.Warps() && Unsound(crop) != nil:
		return nil, Unsound(crop)
	case m.Settings.needsHeads():
		s.Sitter, err = average.Sit(m.faces.Data, m.set, row)
		s.placed = s.Shape.Moved(placement.InCrop)
	case m.Settings.Colour:
		s.Photo, err = average.Photo(m.faces.Data, m.set, row)
		s.Shape, s.placed = around, warp.Corners(m.Size)
	default:
		s.grey, err = m.grey(row)
		return s, err
	}
	if err != nil {
		return nil, err
	}
	s.Photo = partOf(s.Photo, around)
	m.aim(s)
	return s, nil
}

// sitMorph lets the outlines differ as far as they can without a fold.
func (m *Maker) sitMorph() (s *sitting) {
	for _, slack := range []float64{1, 0.5, 0.25, 0} {
		s = m.sitEnds(slack)
		if _, err := m.poses(s, []float64{10, 30, 50, 70, 90}); err == nil {
			break
		}
	}
	return s
}

func (m *Maker) sitEnds(slack float64) *sitting {
	place := func(end, other *sitting) (average.Sitter, warp.Shape) {
		placement := align.Place(end.eyes, m.frame)
		sitter := end.Sitter
		sitter.Shape = head.Trimmed(end.Shape, other.Shape, slack)
		sitter.Photo = partOf(sitter.Photo, warp.Corners(m.Size).Moved(placement.InPhoto))
		return sitter, sitter.Shape.Moved(placement.InCrop)
	}
	s := &sitting{}
	s.Sitter, s.placed = place(m.ends[0], m.ends[1])
	s.other, s.goal = place(m.ends[1], m.ends[0])
	return s
}

// aim says where a change takes a face. Only its own mirror image moves the outline: another's hair would not suit.
func (m *Maker) aim(s *sitting) {
	switch m.Settings.Change.Kind {
	case Along:
		s.other, s.goal = m.difference.fitting(s.placed), head.Carried(s.placed, m.difference.added(s.placed))
	case Average:
		s.other, s.goal = m.average, head.Carried(s.placed, head.Onto(m.average.Shape, s.placed))
	case Symmetric:
		s.other = average.Sitter{Photo: mirrored(s.Photo), Shape: head.Mirrored(s.Shape)}
		s.goal = warp.Between(s.placed, head.Onto(head.Mirrored(s.placed), s.placed), 0.5)
	}
}

// partOf converts, once for all amounts, the part of a photo that a picture shows and that a warp may pull into it.
func partOf(photo image.Image, corners warp.Shape) *image.RGBA {
	area := corners.Bounds()
	return picture.RGBA(photo, area.Inset(-max(area.Dx(), area.Dy())/4).Intersect(photo.Bounds()))
}

// mirrored has at −x what a photo has at x.
func mirrored(photo image.Image) *image.RGBA {
	area := photo.Bounds()
	from := picture.RGBA(photo, area)
	to := image.NewRGBA(image.Rect(1-area.Max.X, area.Min.Y, 1-area.Min.X, area.Max.Y))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			to.SetRGBA(-x, y, from.RGBAAt(x, y))
		}
	}
	return to
}

func (m *Maker) grey(row int) (*image.Gray, error) {
	if m.Size == image.Pt(m.set.W, m.set.H) {
		return m.set.Image(row), nil
	}
	photo, err := average.Photo(m.faces.Data, m.set, row)
	switch {
	case err != nil:
		return nil, err
	case m.set.AsIs:
		return picture.ResizeGrey(picture.Grey(photo), m.Size), nil
	}
	return align.Grey(picture.Grey(photo), m.set.Faces[row].Anchor, m.frame), nil
}

// pose is the shape that a source takes at one amount.
type pose struct {
	amount float64
	shape  warp.Shape
	mesh   *warp.Mesh
}

// mostFolded is the area, in squared eye distances, that may fold. Shut lips and lids cross by less, unseen.
const mostFolded = 0.01

// poses returns those of all the amounts or, so that a set stays balanced, none.
func (m *Maker) poses(s *sitting, amounts []float64) ([]pose, error) {
	poses := make([]pose, len(amounts))
	for i, amount := range amounts {
		p := pose{amount: amount, shape: s.placed}
		if s.goal != nil && m.Settings.Change.In != ColourOnly {
			p.shape = warp.Between(s.placed, s.goal, amount/100)
		}
		if s.grey == nil {
			p.mesh = warp.NewMesh(p.shape, m.Size)
		}
		if m.Settings.Warps() && m.folded(s, p) > mostFolded {
			return nil, fmt.Errorf("the picture would fold at %g%%", amount)
		}
		poses[i] = p
	}
	return poses, nil
}

func (m *Maker) folded(s *sitting, p pose) float64 {
	folded := p.mesh.Folded(s.Shape)
	if m.Settings.Change.Kind == Morph { // each end folds only as much as it shows
		share := p.amount / 100
		folded = (1-share)*folded + share*p.mesh.Folded(s.other.Shape)
	}
	return folded / math.Pow(p.shape[0].Distance(p.shape[1]), 2)
}

// colourShare is how much of its other's colour a source takes.
func (m *Maker) colourShare(amount float64) float64 {
	switch change := m.Settings.Change; {
	case change.In == ShapeOnly || change.Kind == Unchanged:
		return 0
	case change.Kind == Symmetric:
		return amount / 200
	}
	return amount / 100
}

// paint returns a source in a pose, and the share of a face's area that was clipped.
func (m *Maker) paint(s *sitting, p pose) (painted *image.RGBA, clipped float64) {
	const faceArea = 3.5 // squared eye distances
	painted = p.mesh.Opaque(s.Photo, s.Shape)
	var pixels int
	switch share := m.colourShare(p.amount); {
	case share == 0:
	case m.Settings.Change.Kind == Along:
		area := grownFace(p.shape).Bounds()
		area = area.Inset(-area.Dx() / 20)
		change := p.mesh.Within(area).Opaque(s.other.Photo, s.other.Shape)
		spareTeeth(change, p.shape, s.placed)
		pixels = m.difference.tint(painted, change, area, share)
	default:
		pixels = warp.Mix(painted, p.mesh.Opaque(s.other.Photo, s.other.Shape), share)
	}
	return painted, float64(pixels) / faceArea / math.Pow(p.shape[0].Distance(p.shape[1]), 2)
}

// maskIn says how much of each pixel of a pose shows.
func (m *Maker) maskIn(s *sitting, p pose) []float32 {
	switch m.Settings.Mask {
	case FaceShape:
		return maskOf(head.RoundFace(p.shape), m.Size, softEdgeOf(m.Size)).Pix
	case HeadShape:
		matte := func(of average.Sitter) []uint8 {
			return p.mesh.Grey(of.Matte.Gray, of.Shape.Moved(of.Matte.InCrop)).Pix
		}
		own := matte(s.Sitter)
		if m.Settings.Change.Kind != Morph {
			return crisp(own, own, 0)
		}
		return crisp(own, matte(s.other), float32(m.colourShare(p.amount)))
	}
	return m.mask
}
