// Package workspace is the open project as the window sees it, and the jobs that work on it.
//
// Data flows one way. A page calls a method; the method changes the state or starts a job; what
// follows from that is computed on other goroutines; and OnChange tells the pages what to show
// again. Every method is for the UI thread, and none of them computes or touches a file there.
package workspace
