// Package average makes the average face of a set, or of each of its groups.
//
// Each group has two. The grey one is the mean of the aligned crops, and gives the HOG. The sharp one, if asked for,
// is the mean of the photos themselves, each warped to the group's mean shape.
package average
