package project

import "fmt"

// NumberedName is a run's name until the user gives it another.
func NumberedName(number int, description string) string {
	return fmt.Sprintf("Run %d: %s", number, description)
}
