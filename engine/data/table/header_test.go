package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const twoFaces = "a.png,1,2,3,4\nb.png,5,6,7,8\n"

func expectHeader(t *testing.T, content []byte, want string) {
	t.Helper()
	got, err := parse(content)
	must(t, err)
	header := strings.Join(got.Header, ",")
	if header != want || len(got.Rows) != 2 {
		t.Errorf("got %q over %q, want %q over two rows", header, got.Rows, want)
	}
}

func TestHeadersInSeveralRows(t *testing.T) {
	const both = "file,Trust Mean,Trust SD,Age Mean,Age SD"
	for top, want := range map[string]string{
		"file,Trust,,Age,\n,Mean,SD,Mean,SD\n":               both,
		",Trust,,Age,\nfile,Mean,SD,Mean,SD\n":               both,
		"Study 1\n\nfile,Trust,,Age,\n,Mean,SD,Mean,SD\n":    both,
		"file,Trust,Trust,Age,Age\n,Mean,SD,Mean,SD\n":       both,
		",Trust,Trust,Age,Age\n,Mean,SD,Mean,SD\nfile,,,,\n": both,
		"file,age,rating,,\n,,happy,sad,angry\n":             "file,age,rating happy,rating sad,rating angry",
		"file,rater,,,\n,1,2,3,4\n":                          "file,rater 1,rater 2,rater 3,rater 4",
		"Study 1,,Spring,,\nfile,a,b,c,d\n":                  "file,a,b,c,d",
		"Coder:,Ann,,,\nfile,a,b,c,d\n":                      "file,a,b,c,d",
		",,Study 1,,\nfile,a,b,c,d\n":                        "file,a,b,c,d",
		"Study 1,,,,\n,a,b,c,d\n":                            ",a,b,c,d",
	} {
		expectHeader(t, []byte(top+twoFaces), want)
	}
}

func TestAFirstRowOfWordsIsNoHeader(t *testing.T) {
	for text, want := range map[string]string{
		"name,mood,\nann,sad,tired\nbob,sad,\n":    "name,mood,",
		",mood,sex\nann,sad,f\nbob,glad,m\n":       ",mood,sex",
		"name,mood,mood\nann,sad,low\nbob,up,hi\n": "name,mood,mood",
		"group,name,mood\n,ann,sad\nb,bob,glad\n":  "group,name,mood",
	} {
		expectHeader(t, []byte(text), want)
	}
}

func TestMergedNames(t *testing.T) {
	for _, c := range []struct{ top, merged, want string }{
		{",Trust\nfile,Mean,SD,age,sex\n", "B1:C1", "file,Trust Mean,Trust SD,age,sex"},
		{"Study 1\nfile,a,b,c,d\n", "A1:E1", "file,a,b,c,d"},
		{"Details,,Values\nfile,a,b,c,d\n", "A1:B1 C1:E1", "file,a,b,c,d"},
		{"file,rating,,c,d\n", "B1:C1", "file,rating,rating,c,d"},
		{"file,Day\n,Trust,,Age\n,M,SD,M,SD\n", "A1:A3 B1:E1 B2:C2 D2:E2",
			"file,Day Trust M,Day Trust SD,Day Age M,Day Age SD"},
	} {
		book := excelize.NewFile()
		for r, line := range strings.Split(c.top+twoFaces, "\n") {
			cells := strings.Split(line, ",")
			must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", r+1), &cells))
		}
		for cells := range strings.FieldsSeq(c.merged) {
			from, to, _ := strings.Cut(cells, ":")
			must(t, book.MergeCell("Sheet1", from, to))
		}
		content, err := book.WriteToBuffer()
		must(t, err)
		expectHeader(t, content.Bytes(), c.want)
	}
}
