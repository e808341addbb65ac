// Bench times Gaborscope's commands in turn with a Python peer, and checks that their numbers agree.
//
// Gaborscope is timed as a whole process. The peer times itself, and leaves out
// starting Python and importing its libraries. Run it with "make bench".
// "make growth" compares its processor time on small and large sets instead.
package main
