// Package picture reads image files by their content, turns them upright and resizes them.
package picture
