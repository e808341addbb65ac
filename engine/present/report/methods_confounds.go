package report

import (
	"fmt"

	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
)

// confoundCheck says what the labels were tested against, and what came of it.
func confoundCheck(r *study.Record) string {
	if r.Method < study.ThirdMethod {
		return ""
	}
	pose := words.If(r.Cohort.Recipe.Finder != "", ", the head's angles and the face's size in the picture")
	checked := "We tested for confounds with every other column, and with the crop's brightness and its balance from " +
		"side to side and top to bottom" + pose + ", by exact and rank tests that count people, with Bonferroni's " +
		"correction."
	if len(r.Confounds) == 0 {
		return checked + " None was found."
	}
	return words.Paragraph(checked, words.Caveats(r.Confounds))
}

func identityCheck(r *study.Record) string {
	if r.Method < study.ThirdMethod {
		return ""
	}
	pose := words.If(r.Cohort.Recipe.Finder != "", " and the head's turn and tilt")
	return words.Paragraph("We tested whether each person's pictures were alike in the light from the side"+pose+
		" (Kruskal–Wallis).", words.Caveats(r.Confounds))
}

func matching(on []string) string {
	return words.If(len(on) > 0, fmt.Sprintf("The classes were matched on %s by coarsened exact matching (%s), with "+
		"numbers in steps of half a standard deviation; faces with no match were left out.",
		words.List(words.Each(on, words.Allowance)), matchingPaper.cite()))
}
