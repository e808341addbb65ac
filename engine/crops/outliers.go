package crops

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/dataset"
	"gaborscope/engine/parallel"
	"gaborscope/engine/picture"
)

const (
	smallestGroup = 12   // faces; fewer say too little about what is usual
	mostAveraged  = 2000 // faces; more would hardly change the average
	// outlierSpreads is how many median absolute deviations above the median distance are too far: 3.5 standard deviations.
	outlierSpreads = 3.5 / 0.6745
)

// outliers finds the faces that are unusually unlike the average of their view.
func outliers(ctx context.Context, d *dataset.Dataset, set *Set) (findings []Finding, err error) {
	for _, rows := range byView(d, set) {
		if len(rows) < smallestGroup {
			continue
		}
		likeness, err := correlations(ctx, set, rows)
		if err != nil {
			return nil, err
		}
		distance := func(r float64) float64 { return math.Sqrt(max(1-r, 0)) }
		usual := median(likeness, func(r float64) float64 { return r })
		spread := median(likeness, func(r float64) float64 { return math.Abs(distance(r) - distance(usual)) })
		for k, r := range likeness {
			if distance(r) > distance(usual)+outlierSpreads*max(spread, 0.01) {
				detail := fmt.Sprintf("its correlation with the average face is %.2f, where %.2f is usual", r, usual)
				findings = append(findings, Finding{rows[k], FarFromAverage, detail})
			}
		}
	}
	return findings, ctx.Err()
}

func byView(d *dataset.Dataset, set *Set) map[string][]int {
	views := make([]string, len(d.Faces))
	if column, err := d.Column("view"); err == nil {
		views = column.Values
	}
	groups := map[string][]int{}
	for i, view := range views {
		if set.Usable(i) && !d.Faces[i].Excluded {
			groups[view] = append(groups[view], i)
		}
	}
	return groups
}

// correlations compares each of the rows with their average.
func correlations(ctx context.Context, set *Set, rows []int) ([]float64, error) {
	newPlane := func() []float32 { return make([]float32, set.W*set.H) }
	average, one := newPlane(), newPlane()
	for k, n := 0, min(len(rows), mostAveraged); k < n && ctx.Err() == nil; k++ {
		set.Normalised(one, rows[k*len(rows)/n])
		f32.Add(average, average, one)
	}
	picture.Standardise(average)
	likeness := make([]float64, len(rows))
	return likeness, parallel.With(ctx, len(rows), newPlane, func(one []float32, k int) error {
		set.Normalised(one, rows[k])
		likeness[k] = float64(f32.DotProduct(one, average)) / float64(len(one))
		return nil
	})
}

func median[T any](items []T, of func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
