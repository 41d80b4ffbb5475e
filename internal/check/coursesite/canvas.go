package coursesite

import (
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
)

// uploadedAgain matches main-1.c, which is what Canvas calls a second main.c.
var uploadedAgain = lazy.Regexp(`^(.+)-[1-9]\d?(\.[^.]+)$`)

// confirmCanvas gives the files their first names. People too put two numbers in a name, as in hw_3_2026001_ann.zip,
// and reading those as Canvas's would merge students. So the entries must also bear each other out.
func confirmCanvas(f folder, entries []entry) ([]entry, error) {
	names, uploaders, claimed := map[string]string{}, map[string]string{}, map[string]bool{}
	zips, programs := map[[2]string]bool{}, map[[2]string]bool{}
	for i, e := range entries {
		if name, seen := names[e.key]; seen && name != e.student.Name {
			return nil, nil // one id, two students
		}
		if uploader, seen := uploaders[e.upload]; seen && e.upload != "" && uploader != e.key {
			return nil, nil // one upload, two students
		}
		names[e.key], uploaders[e.upload], claimed[e.Path] = e.student.Name, e.key, true
		entries[i].Name = uploadedAgain().ReplaceAllString(e.Name, "$1$2")
		if file := [2]string{e.key, entries[i].Name}; archive.IsZip(e.Path) {
			zips[file] = true
		} else if f.isProgram(e.Path) {
			programs[file] = true
		}
	}
	if len(zips) >= 2*len(names) || len(programs) > 3*len(names) {
		return nil, nil // far more solutions than students
	}
	others := 0
	for _, name := range f.names {
		bare, isFolder := strings.CutSuffix(name, "/")
		if claimed[bare] || claimed[bare+".zip"] || strings.HasPrefix(name, ".") {
			continue
		}
		if isFolder || archive.IsZip(name) || f.isProgram(name) {
			others++
		}
	}
	if others > len(names) || others > 0 && len(zips)+len(programs) == 0 {
		return nil, nil // most of the work is named otherwise
	}
	return entries, nil
}
