// Package studytest gives the studies' tests their faces, and checks what every study must do alike.
package studytest
