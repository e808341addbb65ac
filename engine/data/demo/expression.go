package demo

// unit is an action unit of the Facial Action Coding System.
type unit int

const (
	innerBrowRaiser unit = iota
	outerBrowRaiser
	browLowerer
	upperLidRaiser
	cheekRaiser
	lidTightener
	noseWrinkler
	lipCornerPuller
	lipCornerDepressor
	chinRaiser
	lipStretcher
	lipTightener
	lipPressor
	lipsPart
	mouthStretch
	unitCount
)

var unitNames = [unitCount]string{
	"AU1", "AU2", "AU4", "AU5", "AU6", "AU7", "AU9", "AU12", "AU15", "AU17", "AU20", "AU23", "AU24", "AU25", "AU27",
}

// expression holds each unit's intensity, from 0 (absent) to 1.
type expression [unitCount]float64

// themes give each unit's chance of appearing in one kind of display.
var themes = [...][unitCount]float64{
	// joy
	{cheekRaiser: 0.7, lipCornerPuller: 1, lipsPart: 0.7, lidTightener: 0.15},
	// surprise
	{innerBrowRaiser: 0.9, outerBrowRaiser: 0.9, upperLidRaiser: 0.7, lipsPart: 0.85, mouthStretch: 0.7},
	// sadness
	{innerBrowRaiser: 0.75, browLowerer: 0.55, lipCornerDepressor: 0.9, chinRaiser: 0.6},
	// anger
	{browLowerer: 0.9, upperLidRaiser: 0.2, lidTightener: 0.6, chinRaiser: 0.4, lipTightener: 0.65, lipPressor: 0.6},
	// disgust
	{browLowerer: 0.5, cheekRaiser: 0.35, lidTightener: 0.5, noseWrinkler: 0.9, chinRaiser: 0.35, lipsPart: 0.3},
	// fear
	{
		innerBrowRaiser: 0.7, outerBrowRaiser: 0.35, browLowerer: 0.5,
		upperLidRaiser: 0.5, lipStretcher: 0.9, lipsPart: 0.7,
	},
}

const (
	strayChance      = 0.04 // of a unit that is foreign to the theme
	weakestIntensity = 0.5
)

// newExpression draws a display on one theme. At least one unit is present.
func newExpression(d dice, theme int) expression {
	var e expression
	for e == (expression{}) {
		for u, chance := range themes[theme] {
			if d.chance(max(chance, strayChance)) {
				e[u] = d.between(weakestIntensity, 1)
			}
		}
	}
	// A stretched mouth is an open one, and an open one cannot be pressed shut.
	e[lipsPart] = max(e[lipsPart], e[mouthStretch])
	if e[lipsPart] > 0 {
		e[lipPressor] = 0
	}
	return e
}

// motion is what an expression does to the skin: how far it slides, and how it is creased.
type motion struct {
	slideX, slideY *field
	creases
}

func newMotion() *motion {
	g := faceGrid
	return &motion{
		slideX:  g.newField(),
		slideY:  g.newField(),
		creases: creases{relief: g.newField(), shadow: g.newField()},
	}
}

// pull slides the skin round a place on the image's right, and its mirror image.
func (m *motion) pull(at point, radiusX, radiusY, outwards, down float64) {
	for _, side := range sides {
		centre := point{side * at.x, at.y}
		m.slideX.bump(centre, radiusX, radiusY, side*outwards)
		m.slideY.bump(centre, radiusX, radiusY, down)
	}
}

func (m *motion) set(p *person, e *expression, lips *mouth) {
	for _, f := range []*field{m.slideX, m.slideY, m.relief, m.shadow} {
		clear(f.values)
	}
	m.moveUpperFace(p, e)
	m.moveLowerFace(p, e, lips)
}

func (m *motion) moveUpperFace(p *person, e *expression) {
	m.pull(point{14, p.browY - 8}, 17, 19, 0, -6*e[innerBrowRaiser])
	m.pull(point{44, p.browY - 9}, 21, 19, 0, -6*e[outerBrowRaiser])
	m.pull(point{18, p.browY}, 23, 16, -3.5*e[browLowerer], 5*e[browLowerer]+1.5*e[noseWrinkler])
	m.pull(point{40, 22}, 20, 14, 0, -3.5*e[cheekRaiser])
	m.pull(point{14, p.noseY - 6}, 13, 17, e[noseWrinkler], -4*e[noseWrinkler])

	depth := 0.7 + 0.5*p.age
	m.forehead(p, depth*e[innerBrowRaiser], depth*e[outerBrowRaiser])
	m.frown(p, depth*e[browLowerer])
	m.crowsFeet(p, depth*e[cheekRaiser])
	m.eyeBags(p, 0.8*e[cheekRaiser]+0.25*e[lidTightener])
	m.noseWrinkles(p, e[noseWrinkler])
	for _, side := range sides {
		m.relief.bump(point{side * 40, 25}, 17, 13, 2.8*e[cheekRaiser]+1.5*e[lipCornerPuller])
	}
}

func (m *motion) moveLowerFace(p *person, e *expression, lips *mouth) {
	corner := point{lips.halfWidth, lips.y - lips.lift}
	m.pull(corner, 17, 20, 0.7*(lips.halfWidth-p.mouthHalfWidth), -0.6*lips.lift)
	m.slideY.bump(point{0, p.chinY - 16}, 26, 22, -5*e[chinRaiser])

	m.smileFolds(p, corner.x, 1.1*e[lipCornerPuller]+0.3*e[lipStretcher])
	m.cornerLines(corner, 0.9*e[lipCornerDepressor]+0.6*e[lipStretcher])
	m.chinBoss(p, 1.6*e[chinRaiser])
	for _, side := range sides {
		m.shadow.bump(point{side * corner.x, corner.y}, 3, 3, 0.17+0.15*e[lipPressor])
		m.relief.bump(point{0, lips.y + side*10}, 20, 5, 1.5*e[lipPressor])
	}
	for x := 3.0; x < 18; x += 6 {
		m.pair(point{x, lips.y - 5}, point{1.1 * x, lips.y - 10}, point{1.3 * x, lips.y - 15}, 1.2, 0.8*e[lipTightener])
	}
}
