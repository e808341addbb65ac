// Package manifest writes into folders that also hold the user's own files. Each such folder lists the
// checksums of what Gaborscope wrote there, and a file is replaced only while it still has one of them.
package manifest
