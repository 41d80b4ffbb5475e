// Package coursesite knows how course sites lay out the download of an assignment:
// whose each file is, which attempt it belongs to, and what the student called it.
package coursesite

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/maruel/natural"
)

// A Download is a folder that was recognised as a site's.
type Download struct {
	Site string
	// Others are the names in the folder that are no student's by the site's rules.
	Others  []string
	entries []entry
}

// A Student is as the site gives them. Any field may be empty.
type Student struct {
	Name, ID string
	// Feedback is the name, without an extension, under which the site takes a file back for them.
	Feedback string
}

// A Part is a file or a folder that was handed in.
type Part struct {
	Download *Download
	Path     string // in the download's folder
	// Name is what the student called it. It is empty for what the site made, such as a folder for the attempt.
	Name string
}

// An entry is a part with its owner. It has no Path if the student is only listed.
type entry struct {
	Part
	student         Student
	key             string // the same for all of one student's entries, and for no others
	attempt, upload string
}

// A folder is the one being read, with its names. Each folder's name ends in a slash.
type folder struct {
	path  string
	names []string
	// isProgram reports whether the file with this name has code that could be judged by itself.
	isProgram func(name string) bool
}

// Read recognises a site's download, or returns nil. isProgram reports whether a file is a solution by itself.
func Read(dir string, isProgram func(path string) bool) (*Download, error) {
	f := folder{dir, namesIn(dir), func(name string) bool { return isProgram(filepath.Join(dir, name)) }}
	for _, site := range sites() {
		entries := site.entriesIn(f)
		if len(entries) > 0 && site.complete != nil {
			var err error
			if entries, err = site.complete(f, entries); err != nil {
				return nil, err
			}
		}
		if len(entries) > 0 {
			return newDownload(site.name, f, entries), nil
		}
	}
	return nil, nil
}

// namesIn keeps names that start with a dot, since Moodle gives that first name to a student who has only one.
func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // whoever reads it as a plain folder reports that
	for _, entry := range entries {
		switch info, err := os.Stat(filepath.Join(dir, entry.Name())); {
		case strings.HasPrefix(entry.Name(), "._"): // macOS's notes on another file
		case err == nil && info.IsDir():
			names = append(names, entry.Name()+"/")
		default:
			names = append(names, entry.Name())
		}
	}
	return names
}

func (s site) entriesIn(f folder) (entries []entry) {
	for _, name := range f.names {
		inside := []string{""}
		if s.nested && strings.HasSuffix(name, "/") {
			inside = namesIn(filepath.Join(f.path, name))
		}
		for _, inner := range inside {
			if e, matches := s.match(name + inner); matches {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

func newDownload(site string, f folder, entries []entry) *Download {
	d, claimed := &Download{Site: site, entries: entries}, map[string]bool{metadataFile: true}
	for i, e := range entries {
		top, _, _ := strings.Cut(e.Path, "/")
		entries[i].Download, claimed[top] = d, true
	}
	for _, name := range f.names {
		if name = strings.TrimSuffix(name, "/"); !claimed[name] && !claimed[name+".zip"] { // which was unpacked where it lay
			d.Others = append(d.Others, name)
		}
	}
	return d
}

// A Work is all that one student handed in.
type Work struct {
	Student
	// Latest is the last attempt. No two of its parts have the same Name, unless that is empty.
	Latest []Part
	// Replaced are the files of that attempt that were uploaded again, and Earlier those of other attempts.
	Replaced, Earlier []Part
	// Err says why the last attempt is not known.
	Err error
}

// Works gives one Work for each student of the downloads, which may overlap. Of two equal files, the later download's counts.
func Works(downloads ...*Download) (works []Work) {
	var keys []string
	byStudent := map[string][]entry{}
	for _, d := range downloads {
		for _, e := range d.entries {
			key := d.Site + "\x00" + e.key
			if byStudent[key] = append(byStudent[key], e); len(byStudent[key]) == 1 {
				keys = append(keys, key)
			}
		}
	}
	for _, key := range keys {
		works = append(works, workOf(byStudent[key]))
	}
	return works
}

func workOf(entries []entry) (work Work) {
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(natural.Compare(sortable(a.attempt), sortable(b.attempt)), natural.Compare(a.upload, b.upload))
	})
	last := entries[len(entries)-1]
	work.Student = last.student
	lastNamed := map[string]int{}
	for i, e := range entries {
		lastNamed[e.Name] = i
	}
	for i, e := range entries {
		switch {
		case e.attempt != last.attempt && sortable(e.attempt) == "":
			work.Err = fmt.Errorf("which attempt is the latest is not known, since the date %q is not in English: download them in English, or remove the others", e.attempt)
		case e.Path == "":
		case e.attempt != last.attempt:
			work.Earlier = append(work.Earlier, e.Part)
		case e.Name != "" && lastNamed[e.Name] != i:
			work.Replaced = append(work.Replaced, e.Part)
		default:
			work.Latest = append(work.Latest, e.Part)
		}
	}
	return work
}
