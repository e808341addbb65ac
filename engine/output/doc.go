// Package output writes a study's tables and pictures, and keeps them away from the user's own files.
package output
