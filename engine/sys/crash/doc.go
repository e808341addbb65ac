// Package crash keeps the details of an internal error in a file that the user can send.
package crash
