// Package marks lets a saved file know again the people and photos that it was made from, without naming them.
package marks
