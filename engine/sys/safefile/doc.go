// Package safefile writes files whole or not at all, under names that are safe on every system.
package safefile
