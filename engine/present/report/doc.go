// Package report writes a project's results as one HTML file that needs nothing else: the data,
// each study's methods, figures and command, and the works that the methods cite.
package report
