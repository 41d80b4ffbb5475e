package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// verdictFolders are the folders of submissions/ that both versions of the Kattis format define.
var verdictFolders = map[verdict.Verdict]string{
	verdict.AC: "accepted", verdict.WA: "wrong_answer", verdict.TLE: "time_limit_exceeded", verdict.RE: "run_time_error",
}

// addSolutions files the setter's solutions under the verdicts that the package's judge gives them.
func (p *Package) addSolutions(hasRejected bool) error {
	for _, s := range p.Solutions {
		if err := p.addSolution(s, hasRejected); err != nil {
			return err
		}
	}
	return nil
}

func (p *Package) addSolution(s *score.Solution, hasRejected bool) error {
	failures := packageFailures(s, p.TimeLimit.Milliseconds())
	if len(failures) == 0 && s.IsOnlySlow() {
		return nil // chooseTimeLimit has refused the package
	}
	if reason := whyLeftOut(s, failures); reason != "" {
		p.note(fmt.Sprintf("left out %s: %s", s.Name, reason))
		return nil
	}
	text, err := portableSource(s.Path)
	if err != nil {
		return err
	}
	if reason, err := p.obstacle(s, text); err != nil {
		return err
	} else if reason != "" {
		p.note(fmt.Sprintf("left out %s: %s", s.Name, reason))
		return nil
	}
	place := p.placeFor("submissions/"+folderFor(failures, hasRejected), s.Path, lang.EntryOf(s.Path).MainClass, text)
	p.addFile(place, text)
	p.listing = append(p.listing, Entry{place, s.Name})
	if caveat := caveatOn(s, failures, p.TimeLimit.Milliseconds()); caveat != "" {
		p.note(s.Name + " " + caveat)
	}
	return nil
}

// packageFailures returns the verdicts other than AC, in the order of the tests. The package's
// judge has one time limit for every language, and compares the output word by word.
func packageFailures(s *score.Solution, limitMillis int64) (failures []verdict.Verdict) {
	for _, run := range s.Runs {
		switch {
		case run.CPUMillis > limitMillis:
			failures = append(failures, verdict.TLE)
		case run.SameWords:
		case run.Untimed == verdict.PE:
			failures = append(failures, verdict.WA)
		default:
			failures = append(failures, run.Untimed)
		}
	}
	return failures
}

// folderFor follows version 2025-09, where a verdict's folder allows no other failure,
// or else the legacy tools, which report the first failure.
func folderFor(failures []verdict.Verdict, hasRejected bool) string {
	if len(failures) == 0 {
		return verdictFolders[verdict.AC]
	}
	// MLE and OLE have no folder: a judge reports a crash, or runs out of time first.
	folder, known := verdictFolders[failures[0]]
	switch mixed := len(slices.Compact(slices.Clone(failures))) > 1; {
	case hasRejected && (mixed || !known):
		return "rejected"
	case !known:
		return verdictFolders[verdict.RE]
	}
	return folder
}

func whyLeftOut(s *score.Solution, failures []verdict.Verdict) string {
	switch v := s.Record.Verdict; {
	case v == verdict.CE:
		return "it does not compile"
	case !lang.IsSource(s.Path):
		return "a package holds sources, not executables"
	case len(failures) == 0 && v != verdict.AC && v != verdict.PE:
		return fmt.Sprintf("it gets %s on the plan, but did not fail again on the package's tests", v)
	}
	return ""
}

// caveatOn says why a solution's folder may surprise the setter, or differ on another machine.
func caveatOn(s *score.Solution, failures []verdict.Verdict, limitMillis int64) string {
	longest := s.LongestMillis()
	switch slow := slices.Contains(failures, verdict.TLE); {
	case slow && s.IsRight():
		return fmt.Sprintf("is right, but takes %d ms, and a package's limit of %d ms holds for every language", longest, limitMillis)
	case slow && float64(longest) < score.SlowMargin*float64(limitMillis), !slow && longest*score.RightMargin > limitMillis:
		return fmt.Sprintf("takes %d ms, so close to the limit of %d ms that its verdict depends on the machine", longest, limitMillis)
	case len(failures) == 0 && s.Record.Verdict == verdict.PE:
		return "gets PE on the plan, but a package's judge ignores the spacing"
	}
	return ""
}

// portableSource returns a source as the format wants text: UTF-8 with no byte order mark, in lines that end in LF.
func portableSource(name string) ([]byte, error) {
	text, err := os.ReadFile(name)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	text = bytes.ReplaceAll(bytes.ToValidUTF8(text, []byte("?")), []byte("\r\n"), []byte("\n"))
	return append(bytes.TrimSuffix(text, []byte("\n")), '\n'), err
}

// allowedName matches the names, without their extension, that both versions of the format allow.
var allowedName = lazy.Regexp(`^[a-zA-Z0-9][a-zA-Z0-9_.-]{0,200}$`)

// usualExtensions replace those that the format does not know, or does not allow in a name.
var usualExtensions = map[string]string{".c++": ".cpp", ".cjs": ".js"}

// placeFor returns a path in folder that no other source has, even where case is ignored.
// The source keeps its name if a judge can run it so. class is a Java source's main class.
func (p *Package) placeFor(folder, source, class string, text []byte) string {
	name, extension := stem(source), strings.ToLower(filepath.Ext(source))
	extension = cmp.Or(usualExtensions[extension], extension)
	if !allowedName().MatchString(name) {
		name = portableName(name, "solution")
	}
	if extension == ".py" && imports(text, name) {
		name += "_solution" // queue.py would import itself
	}
	if extension == ".kt" && !plainIdentifier().MatchString(name) {
		class = "Main"
	}
	for attempt, unique := 2, name; ; attempt, unique = attempt+1, fmt.Sprint(name, "_", attempt) {
		place := path.Join(folder, unique+extension)
		// A judge runs the class that a file is named for, so a source with another name gets a folder.
		if class != "" && class != unique {
			place = path.Join(folder, unique, class+extension)
		}
		if old := p.files[place]; old != nil && bytes.Equal(old.Data, text) || !p.hasProgram(folder, unique, extension) {
			return place
		}
	}
}

func (p *Package) hasProgram(folder, name, extension string) bool {
	for place := range p.files {
		if strings.EqualFold(place, folder+"/"+name+extension) || strings.EqualFold(path.Dir(place), folder+"/"+name) {
			return true
		}
	}
	return false
}

var plainIdentifier = lazy.Regexp(`^[a-zA-Z]\w*$`)

// imports reports whether a Python source names the module in an import.
func imports(text []byte, module string) bool {
	return regexp.MustCompile(`(?m)^\s*(?:from|import)\b.*\b` + regexp.QuoteMeta(module) + `\b`).Match(text)
}
