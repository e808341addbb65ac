package warp

import (
	"math"
	"slices"
)

// Triangle is the places of its corners in a shape.
type Triangle [3]int

// latticeSide is the most steps across for which the test of a circle is exact in 64 bits.
const latticeSide = 1 << 14

type latticePoint struct{ x, y int64 }

// triangulate returns the Delaunay triangles (Bowyer and Watson, 1981) of points whose first four are the corners,
// clockwise from the top left, of a box that holds the others well inside. A point on top of another is not used.
func triangulate(points Shape) []Triangle {
	lattice := onLattice(points)
	triangles := []Triangle{{0, 1, 2}, {0, 2, 3}}
	var hole [][2]int
	for added := 4; added < len(points); added++ {
		hole = hole[:0]
		kept := triangles[:0]
		for _, t := range triangles {
			if inCircle(lattice[t[0]], lattice[t[1]], lattice[t[2]], lattice[added]) {
				hole = append(hole, [2]int{t[0], t[1]}, [2]int{t[1], t[2]}, [2]int{t[2], t[0]})
			} else {
				kept = append(kept, t)
			}
		}
		triangles = kept
		for _, edge := range hole {
			isInner := slices.Contains(hole, [2]int{edge[1], edge[0]})
			if !isInner {
				triangles = append(triangles, Triangle{edge[0], edge[1], added})
			}
		}
	}
	return triangles
}

// onLattice rounds the points to whole numbers, since rounding errors tear a mesh whose points share a circle.
func onLattice(points Shape) []latticePoint {
	low := points[0]
	high := points[2]
	scale := latticeSide / max(high.X-low.X, high.Y-low.Y)
	lattice := make([]latticePoint, len(points))
	for i, p := range points {
		lattice[i].x = int64(math.Round((p.X - low.X) * scale))
		lattice[i].y = int64(math.Round((p.Y - low.Y) * scale))
	}
	return lattice
}

// inCircle reports whether p is strictly inside the circle through a, b and c, which run clockwise on the screen.
func inCircle(a, b, c, p latticePoint) bool {
	a = latticePoint{a.x - p.x, a.y - p.y}
	b = latticePoint{b.x - p.x, b.y - p.y}
	c = latticePoint{c.x - p.x, c.y - p.y}
	return (a.x*a.x+a.y*a.y)*(b.x*c.y-c.x*b.y)+
		(b.x*b.x+b.y*b.y)*(c.x*a.y-a.x*c.y)+
		(c.x*c.x+c.y*c.y)*(a.x*b.y-b.x*a.y) > 0
}
