package svm

import "github.com/tphakala/simd/f32"

// ease is the share of the bias's change that sweeps feel at once. The bias moves every score, so at its full
// weight each step would undo much of the last. The rest is caught up with, as by the method of multipliers.
const ease = 0.02

// catchUp lets the scores of the next sweep feel more of the bias.
func (p *primal) catchUp() { p.eased += ease * (p.bias - p.eased) }

// seekBias moves fresh scores towards the bias, as far as is best with w fixed. With a small C and a rare class,
// going all the way would throw every row to its other bound, and the next sweep would throw them back.
func (p *primal) seekBias() {
	gap := p.bias - p.eased
	overshoots := func(shift float32) bool { return (p.impliedBias(shift)-p.eased-shift)*gap < 0 }
	if !overshoots(gap) {
		f32.AddScalar(p.scores, p.scores, gap)
		p.eased = p.bias
		return
	}
	near, far := float32(0), gap
	for range 20 {
		middle := (near + far) / 2
		if overshoots(middle) {
			far = middle
		} else {
			near = middle
		}
	}
	f32.AddScalar(p.scores, p.scores, far)
	p.eased += far
}

// impliedBias is Σβ if the scores were shifted, and each row went to the bound that its score then asks for.
func (p *primal) impliedBias(shift float32) float32 {
	votes := 0
	for i, label := range p.y {
		if p.shortfall(i) > float32(label)*shift {
			votes += int(label)
		}
	}
	return float32(votes) * p.c
}
