package check

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A handIn is the folders and zips of one student.
type handIn struct {
	home   string // the name of the first thing in it
	places []place
	// own is what the student calls each thing, by its name in the class. A folder that is just theirs has "".
	own      map[string]string
	unjudged []string // what is known beforehand not to count
}

// ownName returns the path of a file within the student's work.
func (h handIn) ownName(name string) string {
	for top := name; top != filepath.Dir(top); top = filepath.Dir(top) {
		if own, known := h.own[top]; known {
			return cmp.Or(strings.TrimPrefix(own+name[len(top):], string(filepath.Separator)), filepath.Base(name))
		}
	}
	return name
}

// work returns the file to judge of those that a student handed in, or else says what was there.
func (f *Finder) work(h handIn) Submission {
	var solutions, unreadable []Submission
	var others []string
	add := func(s Submission) {
		if s.problem != "" {
			unreadable = append(unreadable, s)
		} else {
			solutions = append(solutions, s)
		}
	}
	skip := func(path, _ string) {
		if name := h.ownName(path); asClutter(filepath.Base(name)) == "" {
			others = append(others, name)
		}
	}
	for _, at := range h.places {
		if at.isZip() {
			f.walkZip(at, add, skip)
		} else {
			f.walk(at, true, add, skip)
		}
	}

	solutions = withoutHelpers(solutions, skip)
	switch {
	case len(solutions) == 0 && len(unreadable) > 0:
		return unreadable[0]
	case len(solutions) == 0 && len(others) == 0:
		return Submission{Path: h.home, noCode: true, problem: "no code: the folder is empty"}
	case len(solutions) == 0:
		return Submission{Path: h.home, noCode: true, problem: "no code in a known language, only " + listed(others)}
	}
	best := likeliestSolution(solutions, h)
	var unjudged []string
	for _, s := range slices.Concat(solutions, unreadable) {
		if s.Path != best.Path {
			unjudged = append(unjudged, h.ownName(s.Argument()))
		}
	}
	if unjudged = append(unjudged, h.unjudged...); len(unjudged) > 0 {
		best.warning = result.Note{ID: "other-files", Text: fmt.Sprintf("%s was judged; also handed in: %s", h.ownName(best.Argument()), listed(unjudged))}
	}
	return best
}

// listed names the first few of a student's files.
func listed(names []string) string {
	const most = 6
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

var (
	answerWords = lazy.Regexp(`(?i)escaped|trapped`)
	readsInput  = lazy.Regexp(`\b(?:f?scanf(?:_s)?|cin|getchar|f?gets|fread|stdin\s*[.()]|(?:raw_)?input\s*\(|(?:open|read|readFileSync)\s*\(\s*0|[rR]ead[lL]ine|readln)|` +
		`(?:sys|process)\.stdin|/dev/stdin|System\.(?:in\b|` + "`in)" + `|os\.Stdin|fmt\.Scan|Console\.(?:Read|In\b|OpenStandardInput)`)
	runsOthers = lazy.Regexp(`\b(?:subprocess|child_process|ProcessBuilder|popen|os/exec|unittest|pytest|junit|gtest|node:test)\b|\bsystem\s*\(\s*f?["'](?:\./|python|java|gcc|g\+\+)`)
	// testName matches test_bfs.py, bfs.spec.js, MainTest.java and tests/run.py, but not contest.c.
	testName = lazy.Regexp(`(?i:(?:^|[^a-z])(?:tests?|tester|spec|conftest|checker|grader|stress|brute)(?:[^a-z]|$))|Tests?\.|(?:^|/)Test[A-Z]`)
)

// likeliestSolution takes the file that is first by the signs, then the newest, and then the last by name.
func likeliestSolution(files []Submission, h handIn) Submission {
	if len(files) == 1 {
		return files[0]
	}
	ranks := map[string][]int64{}
	for _, s := range files {
		var score, modified int64
		for _, holds := range signsOfASolution(s.Path, filepath.ToSlash(h.ownName(s.Argument()))) {
			if score *= 2; holds {
				score++
			}
		}
		if info, err := os.Stat(s.Path); err == nil {
			modified = info.ModTime().Unix()
		}
		ranks[s.Path] = []int64{score, modified}
	}
	return slices.MaxFunc(files, func(a, b Submission) int {
		return cmp.Or(slices.Compare(ranks[a.Path], ranks[b.Path]), result.CompareKeys(a.Argument(), b.Argument()))
	})
}

// signsOfASolution come in order of weight. Students call a solution test.cpp too, so such a name alone counts for little.
func signsOfASolution(path, ownName string) []bool {
	own := startOf(path)
	text := slices.Clone(own)
	for _, helper := range lang.Helpers(path) {
		text = append(text, startOf(helper)...)
	}
	drives, namedAsTest, reads := runsOthers().Match(own), testName().MatchString(ownName), readsInput().Match(own)
	isTest := drives && namedAsTest || (drives || namedAsTest) && !reads
	name := strings.ToLower(withoutExtension(path))
	return []bool{
		!isTest,
		lang.IsSource(path),
		!lang.IsSource(path) || lang.IsProgram(path),
		answerWords().Match(text),
		readsInput().Match(text),
		!drives && !namedAsTest,
		name == "main" || name == "solution",
	}
}

func startOf(path string) []byte {
	const enough = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil // building it will say why
	}
	defer func() { _ = file.Close() }() // it was only read
	text, _ := io.ReadAll(io.LimitReader(file, enough))
	return slices.DeleteFunc(text, func(b byte) bool { return b == 0 }) // UTF-16 has a NUL beside each letter
}
