package demo

import (
	"math"
	"math/rand/v2"
)

// dice are one person's own random numbers, so the order of drawing people does not matter.
type dice struct{ *rand.Rand }

func newDice(seed uint64, person int) dice { return dice{rand.New(rand.NewPCG(seed, uint64(person)))} }

func (d dice) between(low, high float64) float64 { return mix(low, high, d.Float64()) }
func (d dice) chance(share float64) bool         { return d.Float64() < share }
func (d dice) noise() noise                      { return noise(d.Uint32()) }

// around is a normal deviate without the tails that would make a face grotesque.
func (d dice) around(mean, spread float64) float64 {
	return mean + spread*clamp(d.NormFloat64(), -2, 2)
}

// along picks a colour from the path through the given ones.
func along(share float64, stops ...uint32) colour {
	whole, part := math.Modf(clamp(share, 0, 0.999) * float64(len(stops)-1))
	return hex(stops[int(whole)]).towards(hex(stops[int(whole)+1]), part)
}

// person is everything that stays the same between one person's photos.
type person struct {
	halfWidth, chinY, jawTaper, jawSquareness, cheeks float64

	eyeX, eyeHalfWidth, eyeOpening, eyeTilt, lidFold, lashes float64
	browY, browThickness, browArch, browRidge                float64
	noseY, noseHalfWidth, noseHeight                         float64
	mouthY, mouthHalfWidth, lipThickness, mouthCurve         float64

	age, stubble, freckles        float64 // from 0 to 1
	skin, lips, iris, brow, shirt colour
	hair                          hairstyle
	pattern                       noise
}

// groupGap is how far each group's mean build lies from the middle, in standard
// deviations. Groups differ only through build, so they are bound to overlap.
const groupGap = 1.25

// newPerson makes someone of group A (side -1) or group B (side 1).
func newPerson(d dice, side float64) *person {
	// heavy runs from -1 for the slightest build to 1 for the heaviest.
	heavy := math.Tanh(0.7 * (side*groupGap + d.NormFloat64()))
	tone := math.Pow(d.Float64(), 1.3)
	pinkness := d.around(0, 0.025)
	pink := colour{1, 1 + 0.3*pinkness, 1 + pinkness}
	p := &person{
		halfWidth:     d.around(70+1.5*heavy, 2.2),
		chinY:         d.around(114+4*heavy, 2.8),
		jawTaper:      d.around(0.2-0.035*heavy, 0.03),
		jawSquareness: d.around(2.65+0.3*heavy, 0.14),
		cheeks:        d.around(4.5-heavy, 1.2),

		eyeX:         d.around(31.5, 1.1),
		eyeHalfWidth: d.around(14.6, 0.6),
		eyeOpening:   d.around(1-0.06*heavy, 0.07),
		eyeTilt:      d.around(0.07-0.02*heavy, 0.035),
		lidFold:      d.between(0.2, 1),
		lashes:       d.around(1.25-0.35*heavy, 0.12),

		browY:         d.around(-19+1.5*heavy, 1.1),
		browThickness: d.around(3.2+0.75*heavy, 0.4),
		browArch:      d.around(3.6-heavy, 0.7),
		browRidge:     d.around(3+1.5*heavy, 0.6),

		noseY:         d.around(42+heavy, 1.4),
		noseHalfWidth: d.around(16+1.2*heavy+2.5*tone, 1),
		noseHeight:    d.around(20+1.5*heavy-2*tone, 1.6),

		mouthHalfWidth: d.around(25.5+0.7*heavy, 1.4),
		lipThickness:   d.around(7.8-0.8*heavy+2*tone, 0.8),
		mouthCurve:     d.around(0.9, 0.7),

		age:      square(d.Float64()),
		stubble:  ramp(heavy, 0.1, 0.9) * d.between(0.15, 1),
		freckles: ramp(d.Float64(), 0.7, 1),
		skin:     along(tone, 0xF6D2BC, 0xEDBF9F, 0xDBA67E, 0xB47F59, 0x80553C).tinted(pink),
		iris:     along(d.between(0, 0.75)+tone, 0x6C92B4, 0x66805F, 0x7A562E, 0x42291A),
		shirt:    along(d.Float64(), 0x27405F, 0x4F86A8, 0xE4E4E0, 0x4E7A62, 0x34383F, 0x8C3B45, 0xC9974C),
		pattern:  d.noise(),
	}
	p.mouthY = mix(p.noseY, p.chinY, d.around(0.36, 0.008))
	p.lips = p.skin.tinted(colour{0.9, 0.72, 0.76}.towards(colour{0.9, 0.56, 0.64}, d.between(0.1, 0.6)-0.3*heavy))
	p.hair = newHairstyle(d, heavy, tone, p.age)
	p.brow = p.hair.colour.times(0.7).towards(hex(0x2A1D16), 0.4)
	return p
}
