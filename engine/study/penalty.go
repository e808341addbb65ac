package study

import (
	"errors"
)

// CheckC refuses a penalty outside the range in which float32 solves are sound.
func CheckC(c float64) error {
	if !(c >= 1e-3 && c <= 1e4) {
		return errors.New("the penalty C must be from 0.001 to 10000")
	}
	return nil
}
