package layout

import "regexp"

var catalogue = []description{{
	name: "ORL", aligned: true, credit: "ORL faces, AT&T Laboratories Cambridge",
	pattern: regexp.MustCompile(`/(?P<subject>s(?:[1-3]?\d|40))/(?:\d|10)\.pgm$`),
}, {
	name: "London", credit: "Face Research Lab London Set, DeBruine and Jones (2017), CC BY 4.0",
	pattern: regexp.MustCompile(`/(?P<expression>neutral|smiling)_(?P<view>front|(?:left|right)_(?:profile|3quarter))/(?:[^/]+/)?(?P<subject>\d{3})_\d\d\.\w+$`),
	neutral: field{"expression", "neutral"},
}}
