// Package predict estimates numbers, such as ratings and ages, from the faces of people whom it has not seen.
package predict
