//go:build !purego

#include "textflag.h"

// Go's assembler lacks these instructions. Each sets vector d from vectors n and m, given by number, as four floats.
#define FADD4(m, n, d) WORD $(0x4E20D400 | (m)<<16 | (n)<<5 | (d))
#define FMAX4(m, n, d) WORD $(0x4E20F400 | (m)<<16 | (n)<<5 | (d))
#define FMIN4(m, n, d) WORD $(0x4EA0F400 | (m)<<16 | (n)<<5 | (d))

// ROWS points R1 to R5 at the five rows after R0's, which are R6 bytes apart.
// Where fewer than six rows are left, in R7, the spare ones repeat the last.
#define NEXT_ROW(i, last, next) \
	ADD  R6, last, next; \
	CMP  $i, R7; \
	CSEL LE, last, next, next

#define ROWS \
	NEXT_ROW(1, R0, R1); \
	NEXT_ROW(2, R1, R2); \
	NEXT_ROW(3, R2, R3); \
	NEXT_ROW(4, R3, R4); \
	NEXT_ROW(5, R4, R5)

// ADD_BIAS adds V24 to V27 to the four sums that start at vector number n.
#define ADD_BIAS(n) \
	FADD4(24, n, n); \
	FADD4(25, n+1, n+1); \
	FADD4(26, n+2, n+2); \
	FADD4(27, n+3, n+3)

// MULTIPLY adds a row's next value times V24 to V27 to its sums.
#define MULTIPLY(row, factor, a, b, c, d) \
	VLD1R.P 4(row), [factor.S4]; \
	VFMLA   V24.S4, factor.S4, a.S4; \
	VFMLA   V25.S4, factor.S4, b.S4; \
	VFMLA   V26.S4, factor.S4, c.S4; \
	VFMLA   V27.S4, factor.S4, d.S4

// ACTIVATE sets a sum, which is vector number n, to max(sum, 0) + slope · min(sum, 0). V31 holds zeros.
#define ACTIVATE(n, sum, slope) \
	FMIN4(31, n, 28); \
	FMAX4(31, n, n); \
	VFMLA slope.S4, V28.S4, sum.S4

#define STORE_ROW(row, n, a, b, c, d) \
	ACTIVATE(n, a, V24); \
	ACTIVATE(n+1, b, V25); \
	ACTIVATE(n+2, c, V26); \
	ACTIVATE(n+3, d, V27); \
	VST1 [a.S4, b.S4, c.S4, d.S4], (row)

// A tile is six rows of 16 columns, whose sums are in V0 to V23.
TEXT ·layer16NEON(SB), NOSPLIT, $0-112
	MOVD band_rows+80(FP), R7
	MOVD band_dst+0(FP), R8
	MOVD band_patches+8(FP), R9
	MOVD band_residual+24(FP), R10
	MOVD band_weightStride+64(FP), R11
	MOVD band_depth+88(FP), R12
	MOVD band_runStride+104(FP), R13
	SUB  R12<<2, R13 // from the end of one run to the start of the next
	MOVD $6, R19

tile:
	MOVD R10, R0
	MOVD band_residualStride+72(FP), R6
	ROWS
	MADD R6, R10, R19, R10
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R1), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R2), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R3), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1 (R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R5), [V20.S4, V21.S4, V22.S4, V23.S4]
	MOVD band_bias+32(FP), R14
	VLD1 (R14), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD_BIAS(0)
	ADD_BIAS(4)
	ADD_BIAS(8)
	ADD_BIAS(12)
	ADD_BIAS(16)
	ADD_BIAS(20)

	MOVD R9, R0
	MOVD band_patchStride+56(FP), R6
	ROWS
	MADD R6, R9, R19, R9
	MOVD band_weights+16(FP), R14
	MOVD band_runs+96(FP), R15

run:
	MOVD R12, R6

deeper:
	VLD1.P (R14)(R11), [V24.S4, V25.S4, V26.S4, V27.S4]
	MULTIPLY(R0, V28, V0, V1, V2, V3)
	MULTIPLY(R1, V29, V4, V5, V6, V7)
	MULTIPLY(R2, V30, V8, V9, V10, V11)
	MULTIPLY(R3, V28, V12, V13, V14, V15)
	MULTIPLY(R4, V29, V16, V17, V18, V19)
	MULTIPLY(R5, V30, V20, V21, V22, V23)
	SUBS   $1, R6
	BGT    deeper

	ADD  R13, R0
	ADD  R13, R1
	ADD  R13, R2
	ADD  R13, R3
	ADD  R13, R4
	ADD  R13, R5
	SUBS $1, R15
	BGT  run

	MOVD R8, R0
	MOVD band_dstStride+48(FP), R6
	ROWS
	MADD R6, R8, R19, R8
	MOVD band_slopes+40(FP), R14
	VLD1 (R14), [V24.S4, V25.S4, V26.S4, V27.S4]
	VEOR V31.B16, V31.B16, V31.B16
	STORE_ROW(R0, 0, V0, V1, V2, V3)
	STORE_ROW(R1, 4, V4, V5, V6, V7)
	STORE_ROW(R2, 8, V8, V9, V10, V11)
	STORE_ROW(R3, 12, V12, V13, V14, V15)
	STORE_ROW(R4, 16, V16, V17, V18, V19)
	STORE_ROW(R5, 20, V20, V21, V22, V23)
	SUBS R19, R7
	BGT  tile
	RET

// The depthwise filter takes eight channels at a time along the rows, in pairs of vectors. V0 to V17 hold the taps
// and V18 and V19 the bias. R0 to R2 are in the three rows, R3 is in dst, and R4 is a pixel's bytes.
#define START(low, high) \
	VMOV V18.B16, low.B16; \
	VMOV V19.B16, high.B16

#define NEXT_COLUMN \
	VLD1.P (R0)(R4), [V26.S4, V27.S4]; \
	VLD1.P (R1)(R4), [V28.S4, V29.S4]; \
	VLD1.P (R2)(R4), [V30.S4, V31.S4]

#define ADD_COLUMN(low, high, a, b, c, d, e, f) \
	VFMLA a.S4, V26.S4, low.S4; \
	VFMLA b.S4, V27.S4, high.S4; \
	VFMLA c.S4, V28.S4, low.S4; \
	VFMLA d.S4, V29.S4, high.S4; \
	VFMLA e.S4, V30.S4, low.S4; \
	VFMLA f.S4, V31.S4, high.S4

// These add the column to a sum for which it is the left, the middle or the right one.
#define AS_LEFT(low, high) ADD_COLUMN(low, high, V0, V1, V6, V7, V12, V13)
#define AS_MIDDLE(low, high) ADD_COLUMN(low, high, V2, V3, V8, V9, V14, V15)
#define AS_RIGHT(low, high) ADD_COLUMN(low, high, V4, V5, V10, V11, V16, V17)

// The sum to be stored next is in V20 and V21, and the one after it in V22 and V23.
#define STORE_AND_SHIFT \
	VST1.P [V20.S4, V21.S4], (R3)(R4); \
	VMOV   V22.B16, V20.B16; \
	VMOV   V23.B16, V21.B16

TEXT ·depthwiseNEON(SB), NOSPLIT, $0-64
	MOVD pixelBytes+40(FP), R4
	MOVD step+56(FP), R8
	MOVD ZR, R5 // the channels' offset

channels:
	MOVD   filter+32(FP), R6
	ADD    R5, R6
	VLD1.P (R6)(R4), [V0.S4, V1.S4]
	VLD1.P (R6)(R4), [V2.S4, V3.S4]
	VLD1.P (R6)(R4), [V4.S4, V5.S4]
	VLD1.P (R6)(R4), [V6.S4, V7.S4]
	VLD1.P (R6)(R4), [V8.S4, V9.S4]
	VLD1.P (R6)(R4), [V10.S4, V11.S4]
	VLD1.P (R6)(R4), [V12.S4, V13.S4]
	VLD1.P (R6)(R4), [V14.S4, V15.S4]
	VLD1.P (R6)(R4), [V16.S4, V17.S4]
	VLD1   (R6), [V18.S4, V19.S4]
	MOVD   above+8(FP), R0
	MOVD   middle+16(FP), R1
	MOVD   below+24(FP), R2
	MOVD   dst+0(FP), R3
	ADD    R5, R0
	ADD    R5, R1
	ADD    R5, R2
	ADD    R5, R3
	MOVD   width+48(FP), R7
	START(V20, V21)
	NEXT_COLUMN
	CMP    $1, R8
	BNE    everyOther

	START(V22, V23)
	AS_MIDDLE(V20, V21)
	AS_LEFT(V22, V23)

everyPixel:
	SUBS $1, R7
	BLE  last
	NEXT_COLUMN
	START(V24, V25)
	AS_RIGHT(V20, V21)
	AS_MIDDLE(V22, V23)
	AS_LEFT(V24, V25)
	STORE_AND_SHIFT
	VMOV V24.B16, V22.B16
	VMOV V25.B16, V23.B16
	B    everyPixel

everyOther:
	AS_LEFT(V20, V21)

everyOtherPixel:
	NEXT_COLUMN
	AS_MIDDLE(V20, V21)
	SUBS $1, R7
	BLE  last
	NEXT_COLUMN
	START(V22, V23)
	AS_RIGHT(V20, V21)
	AS_LEFT(V22, V23)
	STORE_AND_SHIFT
	B    everyOtherPixel

last:
	VST1 [V20.S4, V21.S4], (R3)
	ADD  $32, R5
	CMP  R4, R5
	BLT  channels
	RET

#define KEEP_LARGER(from) \
	VLD1.P 64(from), [V4.S4, V5.S4, V6.S4, V7.S4]; \
	FMAX4(4, 0, 0); \
	FMAX4(5, 1, 1); \
	FMAX4(6, 2, 2); \
	FMAX4(7, 3, 3)

TEXT ·maxPoolNEON(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD upper+8(FP), R1
	MOVD lower+16(FP), R2
	MOVD pixelBytes+24(FP), R5
	MOVD width+32(FP), R6

pixel:
	ADD  R5, R1, R3
	ADD  R5, R2, R4
	MOVD R5, R7

channels:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	KEEP_LARGER(R2)
	KEEP_LARGER(R3)
	KEEP_LARGER(R4)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	SUBS   $64, R7
	BGT    channels
	MOVD   R3, R1
	MOVD   R4, R2
	SUBS   $1, R6
	BGT    pixel
	RET

// SMLAL adds to vector d, as four 32-bit sums, the products of the lower four 16-bit numbers of vectors n and m.
// SMLAL2 takes the upper four.
#define SMLAL(m, n, d) WORD $(0x0E608000 | (m)<<16 | (n)<<5 | (d))
#define SMLAL2(m, n, d) WORD $(0x4E608000 | (m)<<16 | (n)<<5 | (d))

// MULTIPLY_PAIR adds a row's next pair times the columns' pairs to the four sums that start at vector number n.
// The first numbers of the pairs are in V24 and V26, and the second in V25 and V27.
#define MULTIPLY_PAIR(row, n) \
	VLD2R.P 4(row), [V28.H8, V29.H8]; \
	SMLAL(28, 24, n); \
	SMLAL2(28, 24, n+1); \
	SMLAL(28, 26, n+2); \
	SMLAL2(28, 26, n+3); \
	SMLAL(29, 25, n); \
	SMLAL2(29, 25, n+1); \
	SMLAL(29, 27, n+2); \
	SMLAL2(29, 27, n+3)

// The tiles are those of layer16NEON.
TEXT ·whole16NEON(SB), NOSPLIT, $0-64
	MOVD c+0(FP), R8
	MOVD a+16(FP), R9
	MOVD bStride+40(FP), R11
	SUB  $32, R11
	MOVD rows+48(FP), R7
	MOVD $6, R19

tile:
	MOVD R8, R0
	MOVD cStride+8(FP), R6
	ROWS
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R1), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R2), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R3), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1 (R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R5), [V20.S4, V21.S4, V22.S4, V23.S4]

	MOVD R9, R0
	MOVD aStride+24(FP), R6
	ROWS
	MADD R6, R9, R19, R9
	MOVD b+32(FP), R14
	MOVD depth+56(FP), R6

deeper:
	VLD2.P 32(R14), [V24.H8, V25.H8]
	VLD2.P (R14)(R11), [V26.H8, V27.H8]
	MULTIPLY_PAIR(R0, 0)
	MULTIPLY_PAIR(R1, 4)
	MULTIPLY_PAIR(R2, 8)
	MULTIPLY_PAIR(R3, 12)
	MULTIPLY_PAIR(R4, 16)
	MULTIPLY_PAIR(R5, 20)
	SUBS   $1, R6
	BGT    deeper

	MOVD R8, R0
	MOVD cStride+8(FP), R6
	ROWS
	MADD R6, R8, R19, R8
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R1)
	VST1 [V8.S4, V9.S4, V10.S4, V11.S4], (R2)
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R3)
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R4)
	VST1 [V20.S4, V21.S4, V22.S4, V23.S4], (R5)
	SUBS $6, R7
	BGT  tile
	RET
