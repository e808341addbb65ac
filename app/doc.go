// Package app is the window. Each page is a file that adds itself to pageKinds. A control writes to the workspace,
// which tells the visible page what changed, and a page reaches the rest of the window only through its shell.
//
// Below it, and free of Fyne but for start:
//
//	start      chooses the window or a command
//	cli        the commands
//	workspace  the open project's state and its jobs
//	studies    each study, described once to the window and the commands
//	catalogue  the form of that description, and every figure that a project can make
//	flags      the flags that studies share, and the command that repeats a run
package app
