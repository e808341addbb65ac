// Package datafiles writes a study's tables and pictures, and keeps them away from the user's own files.
package datafiles
