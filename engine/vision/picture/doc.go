// Package picture reads image files by their content, shrinks them, and holds grey pictures of real numbers.
package picture
