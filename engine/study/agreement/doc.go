// Package agreement sets several coders' answers about the same faces side by side.
package agreement
