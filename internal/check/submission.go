package check

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// A Submission is a source file or an executable, or else a command.
type Submission struct {
	Path    string
	Command []string
	text    []byte // an edited source, to build in place of the file
}

// Name is how results refer to the submission.
func (s Submission) Name() string {
	if s.Command != nil {
		return safe.Line(safe.Command(s.Command...))
	}
	return safe.Line(s.Path)
}

// toolFolders are made by editors, archivers and package managers, not by a student.
var toolFolders = []string{"__MACOSX", "__pycache__", "node_modules"}

// Find returns the files among paths, and the solutions in the folders among them,
// each once. It tells skip of everything in a folder that it leaves out.
func Find(paths []string, skip func(path, reason string)) []Submission {
	var found []Submission
	seen := map[string]bool{}
	add := func(path string) {
		if clean := filepath.Clean(path); !seen[clean] {
			seen[clean] = true
			found = append(found, Submission{Path: path})
		}
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			add(root) // building it will say what is wrong
			continue
		}
		// The separator makes the walk enter a root that is a link.
		top := filepath.Clean(root) + string(filepath.Separator)
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // errors go to skip
			switch reason := reasonToSkip(path, entry, err); {
			case path == top && err == nil:
			case reason != "":
				if skip(path, reason); entry != nil && entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir():
				add(path)
			}
			return nil
		})
	}
	return found
}

func reasonToSkip(path string, entry fs.DirEntry, err error) string {
	switch {
	case err != nil:
		return err.Error()
	case strings.HasPrefix(entry.Name(), "."):
		return "hidden"
	case slices.Contains(toolFolders, entry.Name()):
		return "a tool's folder"
	case entry.IsDir():
		return ""
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		return "a broken link"
	case info.IsDir():
		return "a link to a folder"
	case !info.Mode().IsRegular():
		return "not a regular file"
	}
	if _, known := lang.Detect(path); !known {
		return "not in a known language"
	} else if !lang.IsSource(path) && besideASource(path) {
		return "an executable beside a source file"
	}
	return ""
}

// besideASource reports whether path's folder has a source file, which makes an executable there a leftover a.out.
func besideASource(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && lang.IsSource(entry.Name()) })
}
