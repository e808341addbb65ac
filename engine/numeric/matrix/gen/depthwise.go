package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// slide is one vector of channels moving along three rows. Each pixel is loaded once, and added to every
// result that it touches.
type slide struct {
	set                 isa
	rows                [3]reg.Register
	taps                [9]reg.VecVirtual
	bias                reg.VecVirtual
	dst, at, pixelBytes reg.Register
	left                reg.Register // results still to be stored
}

func depthwise(set isa, step int) {
	TEXT(fmt.Sprintf("depthwise%d%s", step, set.name), NOSPLIT,
		"func(dst, above, middle, below, filter *float32, pixelBytes, width int)")
	Pragma("noescape")
	s := slide{set: set, pixelBytes: argument("pixelBytes"), at: GP64()}
	s.rows = [3]reg.Register{argument("above"), argument("middle"), argument("below")}
	channel := GP64()
	XORQ(channel, channel)

	Label("channels")
	filter := argument("filter")
	nextTap := func() reg.VecVirtual {
		tap := set.register()
		VMOVUPS(Mem{Base: filter, Index: channel, Scale: 1}, tap)
		ADDQ(s.pixelBytes, filter)
		return tap
	}
	for i := range s.taps {
		s.taps[i] = nextTap()
	}
	s.bias = nextTap()
	s.left = argument("width")
	s.dst = argument("dst")
	ADDQ(channel, s.dst)
	MOVQ(channel, s.at)
	if step == 1 {
		s.everyPixel()
	} else {
		s.everyOtherPixel()
	}
	ADDQ(U8(4*set.lanes), channel)
	CMPQ(channel, s.pixelBytes)
	JL(LabelRef("channels"))
	VZEROUPPER()
	RET()
}

func (s slide) everyPixel() {
	current := s.start()
	next := s.start()
	s.take(next, current, nil)
	JMP(LabelRef("test"))
	Label("pixel")
	fresh := s.start()
	s.take(fresh, next, current)
	s.store(current)
	VMOVAPS(next, current)
	VMOVAPS(fresh, next)
	Label("test")
	DECQ(s.left)
	JG(LabelRef("pixel"))
	s.store(current)
}

func (s slide) everyOtherPixel() {
	current := s.start()
	s.take(current, nil, nil)
	JMP(LabelRef("test"))
	Label("pixel")
	next := s.start()
	s.take(next, nil, current)
	s.store(current)
	VMOVAPS(next, current)
	Label("test")
	s.take(nil, current, nil)
	DECQ(s.left)
	JG(LabelRef("pixel"))
	s.store(current)
}

func (s slide) start() reg.VecVirtual {
	sum := s.set.register()
	VMOVAPS(s.bias, sum)
	return sum
}

// take adds the next column of pixels to the sums for which it is the left, the middle and the right one.
func (s slide) take(sums ...reg.VecVirtual) {
	for dy, row := range s.rows {
		pixel := s.set.register()
		VMOVUPS(Mem{Base: row, Index: s.at, Scale: 1}, pixel)
		for dx, sum := range sums {
			if sum != nil {
				VFMADD231PS(pixel, s.taps[3*dy+dx], sum)
			}
		}
	}
	ADDQ(s.pixelBytes, s.at)
}

func (s slide) store(sum reg.VecVirtual) {
	VMOVUPS(sum, Mem{Base: s.dst})
	ADDQ(s.pixelBytes, s.dst)
}
