package flags

// Operand writes a file's name as one word of a command.
func Operand(file string) string { return quoted(file) }
