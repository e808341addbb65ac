package importer

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/manifest"
)

// unreadKind is a kind of file that may hold faces or labels which Gaborscope does not read.
type unreadKind int

const (
	otherSpreadsheet unreadKind = iota + 1
	statisticsFile
	cameraRaw
	otherPicture
	video
	archive
	furtherPages
	eventLog
)

var unreadExtensions = map[unreadKind]map[string]bool{
	otherSpreadsheet: cell.SetOf(".ods .fods .numbers .xlsb .gsheet"),
	statisticsFile:   cell.SetOf(".sav .zsav .por .dta .sas7bdat .rds .rda .rdata .omv .jasp .edat .edat2 .edat3"),
	cameraRaw: cell.SetOf(".3fr .arw .cr2 .cr3 .crw .dcr .dng .erf .iiq .kdc .mef .mos .mrw .nef .nrw .orf .pef .raf " +
		".raw .rw2 .rwl .sr2 .srf .srw .x3f"),
	otherPicture: cell.SetOf(".avif .psd .psb .xcf .jp2 .j2k .jxl .tga .pcx .dcm"),
	video:        cell.SetOf(".3gp .flv .m2ts .mpeg .mpg .mts .wmv"),
	eventLog:     cell.SetOf(".log .psydat"),
	archive:      cell.SetOf(".zip .7z .rar .tar .tgz .gz"),
}

// unreadKindOf goes by a file's name. It is 0 for any other file.
func unreadKindOf(name string) unreadKind {
	extension := strings.ToLower(path.Ext(name))
	for kind, extensions := range unreadExtensions {
		if extensions[extension] {
			return kind
		}
	}
	return 0
}

var unreadWords = map[unreadKind]struct{ what, remedy string }{
	otherSpreadsheet: {"Spreadsheets of this kind are not read", "To use the labels, save them as .xlsx or CSV."},
	statisticsFile: {"The files of statistics and experiment programs are not read",
		"To use the labels, export them as .xlsx or CSV (in SPSS, File > Export > Excel); " +
			"of E-Prime, the .txt log is read."},
	cameraRaw:    {"A camera's RAW files are not read", "Export any that has no JPEG beside it as JPEG or TIFF."},
	otherPicture: {"Pictures of this kind are not read", "To use them, save them as JPEG, PNG or TIFF."},
	video:        {"Clips of this kind are not read", "To use them, save them as MP4, MOV, AVI, MKV or WebM."},
	archive:      {"Archives are not opened", "Unpack any that holds photos or labels."},
	eventLog: {"The event logs of Presentation and PsychoPy are not read",
		"PsychoPy's CSV file has the same answers. From Presentation, export a table with a row for each trial."},
	furtherPages: {"Only the first page of a TIFF is read",
		"To use the others, save each as a file (in ImageJ, File > Save As > Image Sequence)."},
}

func (k unreadKind) sentence(files []string) string {
	words := unreadWords[k]
	return fmt.Sprintf("%s: %s. %s", words.what, cell.ListOf(files, 3), words.remedy)
}

// passedOver lists files by why they were not read.
type passedOver map[unreadKind][]string

// sentences has one for each kind.
func (p passedOver) sentences() []string {
	var sentences []string
	for _, kind := range slices.Sorted(maps.Keys(p)) {
		slices.SortFunc(p[kind], dataset.Compare)
		sentences = append(sentences, kind.sentence(p[kind]))
	}
	return sentences
}

// Unread says what to do about a file of a kind that is known and not read, such as an archive. Otherwise it is nil.
func Unread(file string) error {
	name := filepath.Base(file)
	kind := unreadKindOf(name)
	if kind == 0 {
		return nil
	}
	return errors.New(strings.TrimSuffix(kind.sentence([]string{name}), "."))
}

// noteOthers names the files that are neither photos nor tables, unless the scan has named their kind.
func (im *importer) noteOthers(files []string) {
	files = slices.DeleteFunc(files, func(file string) bool {
		name := path.Base(file)
		isOurs := name == dataset.AboutFile || name == manifest.FileName || file == reading.DefaultFile
		return isOurs || unreadKindOf(name) != 0 || strings.EqualFold(name, "Thumbs.db")
	})
	if len(files) > 0 {
		im.Import.Notef("Not used: %s. Labels are read from CSV, text and Excel files, at most two folders down. "+
			"Move a deeper table up, or choose it as the table.",
			cell.ListOf(files, 3))
	}
}
