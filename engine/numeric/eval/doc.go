// Package eval turns held-out scores into error rates and intervals. All rates are fractions.
//
// FAR is the share of negatives at or above a threshold, FRR the share of positives below
// it, and tied scores move together. Intervals come from resampling whole subjects, since
// one person's photos are not independent. Among few people that alone is too sure, so each is
// widened to hold a Wilson interval counted in people.
package eval
