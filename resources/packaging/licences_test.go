package packaging

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/licensecheck"
)

var allowed = []string{
	"MIT", "ISC", "BSD-2-Clause", "BSD-3-Clause", "Apache-2.0", "Unlicense", "Zlib", "MPL-2.0", "OFL-1.1",
}

// reviewed are the licence files that are accepted although the list does not cover them, and why.
var reviewed = map[string]string{
	"github.com/golang/freetype/LICENSE":             "the FreeType License or the GPL; we take the first",
	"github.com/gen2brain/heic/lib/LICENSE.libheif":  "LGPL; see notices.txt",
	"github.com/gen2brain/heic/lib/LICENSE.libde265": "LGPL; see notices.txt",

	"github.com/ajstarks/svgo/LICENSE":          "CC BY 4.0, linked by gonum/plot; credited in notices.txt",
	"github.com/ajstarks/svgo/LICENSE-link.txt": "the same",

	"codeberg.org/go-fonts/dejavu/LICENSE-DejaVu":             "the Bitstream Vera font licence",
	"fyne.io/fyne/v2/theme/font/LICENSE_DejaVu-Powerline.txt": "the Bitstream Vera font licence",
}

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|ofl)`)

// objections goes through every licence file of a module, since fonts and C libraries bring their own.
func objections(module string, files fs.FS) ([]string, error) {
	var found []string
	hasLicence := false
	err := fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || path.Ext(file) == ".go" || !licenceName.MatchString(entry.Name()):
			return nil
		}
		hasLicence = hasLicence || path.Dir(file) == "."
		name := path.Join(module, file)
		if reviewed[name] != "" {
			return nil
		}
		text, err := fs.ReadFile(files, file)
		for _, licence := range licencesIn(text) {
			if !slices.Contains(allowed, licence) {
				found = append(found, fmt.Sprintf("%s: %s", name, licence))
			}
		}
		return err
	})
	if !hasLicence {
		found = append(found, module+": no licence")
	}
	return found, err
}

func licencesIn(text []byte) []string {
	var licences []string
	for _, match := range licensecheck.Scan(text).Match {
		licences = append(licences, match.ID)
	}
	if licences == nil {
		return []string{"unknown terms"}
	}
	return licences
}

// linkedModules returns the folder of each module that is in the program on any system.
func linkedModules(t *testing.T) map[string]string {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	folders := map[string]string{}
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, "gaborscope")
		list.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1")
		list.Stderr = os.Stderr
		lines, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(lines)) {
			module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
			folders[module] = folder
		}
	}
	return folders
}

func TestEveryLinkedModuleHasAnAllowedLicence(t *testing.T) {
	modules := linkedModules(t)
	if modules["fyne.io/fyne/v2"] == "" {
		t.Fatalf("the window's modules are missing from %v", modules)
	}
	for module, folder := range modules {
		found, err := objections(module, os.DirFS(folder))
		if err != nil || len(found) > 0 {
			t.Errorf("not allowed: %q, %v", found, err)
		}
	}
}

func TestTheLicenceCheckCanFail(t *testing.T) {
	mit, err := os.ReadFile("../../LICENSE")
	if err != nil {
		t.Fatal(err)
	}
	gpl := []byte(`This program is free software: you can redistribute it and/or modify it under the terms of the
		GNU General Public License as published by the Free Software Foundation, either version 3 of the License,
		or (at your option) any later version. This program is distributed in the hope that it will be useful, but
		WITHOUT ANY WARRANTY; without even the implied warranty of MERCHANTABILITY or FITNESS FOR A PARTICULAR
		PURPOSE. See the GNU General Public License for more details.`)
	for want, files := range map[string]fstest.MapFS{
		"":                                {"LICENSE": {Data: mit}},
		"m/LICENSE: GPL-3.0-or-later":     {"LICENSE": {Data: gpl}},
		"m/lib/COPYING: GPL-3.0-or-later": {"LICENSE": {Data: mit}, "lib/COPYING": {Data: gpl}},
		"m/LICENSE: unknown terms":        {"LICENSE": {Data: []byte("All rights reserved.")}},
		"m: no licence":                   {"main.go": {}},
	} {
		found, err := objections("m", files)
		got := strings.Join(found, "; ")
		if err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
