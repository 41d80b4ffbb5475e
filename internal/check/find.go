package check

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
)

// A Finder finds the submissions in folders and zips. They can be built until it is closed.
type Finder struct {
	// Skip is told of what is left out.
	Skip func(path, reason string)
	// Note, if set, is told how a class was read.
	Note func(text string)
	// Outputs are the folders that the command writes to. One that lies in a class is not a student's.
	Outputs []string
	unpacker
}

// A place is a file or a folder, perhaps inside zips.
type place struct {
	path string // on disk
	name string // as the user knows it, such as class.zip/ann/main.cpp
	zips int    // how many it is inside
	// known gives the names by which the user knows the files of a folder of renamed copies.
	known map[string]string
}

func (f *Finder) note(text string) {
	if f.Note != nil {
		f.Note(text)
	}
}

func (p place) child(name string) place {
	return place{path: filepath.Join(p.path, name), name: cmp.Or(p.known[name], filepath.Join(p.name, name)), zips: p.zips}
}

func (p place) isFolder() bool {
	info, err := os.Stat(p.path)
	return err == nil && info.IsDir()
}

func (p place) isZip() bool { return archive.IsZip(p.path) && !p.isFolder() }

func (p place) submission() Submission {
	if p.path != p.name {
		return Submission{Path: p.path, original: p.name}
	}
	return Submission{Path: p.path}
}

// Find returns the files among paths, and the solutions in the folders among them,
// each once. It tells skip of everything in a folder that it leaves out. It opens no zip.
func Find(paths []string, skip func(path, reason string)) []Submission {
	return (&Finder{Skip: skip}).find(paths, false)
}

// Solutions is like [Find], but also looks in the zips among paths, and in the zips inside those.
// A path may lead through zips.
func (f *Finder) Solutions(paths []string) []Submission { return f.find(paths, true) }

func (f *Finder) find(paths []string, openZips bool) (found []Submission) {
	seen := map[string]bool{}
	add := func(s Submission) {
		if clean := filepath.Clean(s.Argument()); !seen[clean] {
			seen[clean] = true
			found = append(found, s)
		}
	}
	for _, path := range paths {
		root, err := place{path: path, name: path}, error(nil)
		if openZips {
			root, err = f.resolve(path)
		}
		switch {
		case err != nil:
			add(Submission{Path: path, problem: err.Error()})
		case !root.isFolder():
			add(f.amongOwnFiles(root).submission()) // building it will say what is wrong
		default:
			var inside []Submission
			f.walk(root, root.zips > 0, func(s Submission) { inside = append(inside, s) }, f.Skip)
			for _, s := range withoutHelpers(inside, f.Skip) {
				add(s)
			}
		}
	}
	return found
}

// resolve follows a path through any zips on it, and opens the one that it ends in.
func (f *Finder) resolve(path string) (place, error) {
	at := place{path: path, name: path}
	if _, err := os.Lstat(path); err != nil {
		if parent := filepath.Dir(filepath.Clean(path)); parent != filepath.Dir(parent) {
			if folder, err := f.resolve(parent); err != nil {
				return at, err
			} else if folder.zips > 0 {
				at = folder.child(filepath.Base(path))
			}
		}
	}
	if at.isZip() {
		return f.unpack(at, f.Skip)
	}
	return at, nil
}

// walk gives add the solutions under a folder, and each zip that cannot be opened. It gives skip the rest.
func (f *Finder) walk(folder place, openZips bool, add func(Submission), skip func(path, reason string)) {
	entries, err := os.ReadDir(folder.path)
	if err != nil {
		add(Submission{Path: folder.name, problem: err.Error()})
	}
	hasSource := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && lang.IsSource(entry.Name()) })
	for _, entry := range entries {
		at := folder.child(entry.Name())
		if clutter := asClutter(entry.Name()); clutter != "" {
			skip(at.name, clutter)
		} else if entry.IsDir() {
			f.walk(at, openZips, add, skip)
		} else if openZips && at.isZip() {
			f.walkZip(at, add, skip)
		} else if reason := reasonToSkip(at.path, hasSource); reason != "" {
			skip(at.name, reason)
		} else {
			add(at.submission())
		}
	}
}

func (f *Finder) walkZip(zip place, add func(Submission), skip func(path, reason string)) {
	if folder, err := f.unpack(zip, f.Skip); err != nil {
		add(Submission{Path: zip.name, problem: err.Error()})
	} else {
		f.walk(folder, true, add, skip)
	}
}

// withoutHelpers drops the files that are only a part of another, such as a Java class that it uses.
func withoutHelpers(found []Submission, skip func(path, reason string)) []Submission {
	users := map[string]string{}
	for _, s := range found {
		for _, helper := range lang.Helpers(s.Path) {
			users[helper] = s.Argument()
		}
	}
	return slices.DeleteFunc(found, func(s Submission) bool {
		path, _ := filepath.Abs(s.Path)
		if users[path] != "" {
			skip(s.Argument(), "a part of "+users[path])
		}
		return users[path] != ""
	})
}

// toolFolders are made by editors, archivers, build tools and package managers, not by a student.
var toolFolders = []string{"__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles"}

// asClutter says why a name is nobody's work, if it is not.
func asClutter(name string) string {
	switch {
	case strings.HasPrefix(name, "."):
		return "hidden"
	case slices.Contains(toolFolders, name):
		return "a tool's folder"
	}
	return ""
}

func reasonToSkip(path string, besideASource bool) string {
	switch info, err := os.Stat(path); {
	case err != nil:
		return "a broken link"
	case info.IsDir():
		return "a link to a folder"
	case !info.Mode().IsRegular():
		return "not a regular file"
	case archive.IsZip(path):
		return "a zip, which is opened only if it is named, or under --by-folder"
	}
	if _, known := lang.Detect(path); !known {
		return "not in a known language"
	} else if besideASource && !lang.IsSource(path) {
		return "an executable beside a source file"
	}
	return ""
}
