// Package table reads and writes tables as people keep them: text with commas,
// semicolons, tabs or spaces, and Excel workbooks. Every cell is text, so that
// "001" stays "001"; what the cells mean is for the caller to decide.
package table
