package network

import "math"

// region says how to cut the lips or an eye out of a feature map, given a first guess at the face's points.
type region struct {
	points         []int // whose box is cut
	left, right    int   // the points that give its slope
	angle          float64
	scaleX, scaleY float64 // how much the box is enlarged
	width, height  float64 // of the cut, in pixels
}

// matrix makes the 4 x 4 matrix that takes the cut's pixels onto the levelled, enlarged box.
func (r region) matrix(out *tensor, in []*tensor, _ *workspace) {
	point := func(i int) (x, y float64) {
		values := in[0].pixel(i, 0)
		return float64(values[0]), float64(values[1])
	}
	leftX, leftY := point(r.left)
	rightX, rightY := point(r.right)
	sin, cos := math.Sincos(math.Atan2(rightY-leftY, rightX-leftX) - r.angle)
	lowU, lowV := math.Inf(1), math.Inf(1)
	highU, highV := math.Inf(-1), math.Inf(-1)
	for _, i := range r.points {
		x, y := point(i)
		u := x*cos + y*sin
		v := y*cos - x*sin
		lowU, highU = min(lowU, u), max(highU, u)
		lowV, highV = min(lowV, v), max(highV, v)
	}
	width := (highU - lowU) * r.scaleX
	height := (highV - lowV) * r.scaleY
	cornerU := (lowU + highU - width) / 2
	cornerV := (lowV + highV - height) / 2
	matrix := [16]float64{
		cos * width / r.width, -sin * height / r.height, 0, cos*cornerU - sin*cornerV,
		sin * width / r.width, cos * height / r.height, 0, sin*cornerU + cos*cornerV,
		0, 0, 1, 0,
		0, 0, 0, 1,
	}
	for i, value := range matrix {
		out.data[i] = float32(value)
	}
}

func transformed(matrix []float32, x, y float32) (float32, float32) {
	return matrix[0]*x + matrix[1]*y + matrix[3], matrix[4]*x + matrix[5]*y + matrix[7]
}

// sampleThroughMatrix cuts a region out of a feature map. Beyond the outermost pixels' centres it is zero.
func sampleThroughMatrix(out *tensor, in []*tensor, _ *workspace) {
	source := in[0]
	for row := range out.height {
		for column := range out.width {
			x, y := transformed(in[1].data, float32(column)+0.5, float32(row)+0.5)
			x -= 0.5
			y -= 0.5
			if x >= 0 && y >= 0 && x <= float32(source.width-1) && y <= float32(source.height-1) {
				source.interpolate(out.pixel(column, row), x, y)
			} else {
				clear(out.pixel(column, row))
			}
		}
	}
}

// applyMatrix takes a region's points, of two coordinates each, back to the whole picture.
func applyMatrix(out *tensor, in []*tensor, _ *workspace) {
	points := in[0].data
	for i := 0; i < len(points); i += 2 {
		out.data[i], out.data[i+1] = transformed(in[1].data, points[i], points[i+1])
	}
}
