// Package datafiles writes what a study gives for use in other programs: results.json, tables of faces and scores,
// saved detectors, crops and stimuli. Its Folder keeps them away from the user's own files.
package datafiles
