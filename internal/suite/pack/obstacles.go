package pack

// This file finds what a check overlooks in a source, and a package's judge does not.
// The judge is problemtools or BAPCtools, as their languages.yaml sets them up.

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// judgeFlags undo, by language, what a check does otherwise than the judge.
var judgeFlags = map[string][]string{"C": {"-std=gnu11", "-UONLINE_JUDGE"}, "C++": {"-std=gnu++2b", "-UONLINE_JUDGE"}}

// notSelfContained are the warnings about a solution that a judge could not run as it is.
var notSelfContained = []string{"named-file", "unread-input", "several-files", "missing-header", "older-standard", "newer-standard", "visual-c++"}

// obstacle says why the judge would not run the source as it ran here, or returns "".
func (p *Package) obstacle(s *score.Solution, text []byte) (string, error) {
	if reason := obstacleInSource(s, text); reason != "" {
		return reason, nil
	}
	alone, err := p.RunAlone(filepath.Base(s.Path), text, judgeFlags[s.Record.Language], p.Tests[0])
	if err != nil {
		return "", err
	}
	if alone.Error != "" { // this compiler lacks the judge's standard
		return warningOfObstacle(s.Record), nil
	}
	if alone.Verdict == verdict.CE || s.Runs[0].Verdict == verdict.AC && alone.Failed() {
		detail, _, _ := strings.Cut(alone.Detail, "\n")
		return strings.TrimSuffix(fmt.Sprintf("built as a judge builds it, with no other file, it gets %s: %s", alone.Verdict, detail), ": "), nil
	}
	return warningOfObstacle(alone), nil
}

func obstacleInSource(s *score.Solution, text []byte) string {
	switch entry := lang.EntryOf(s.Path); {
	case entry.VoidMain:
		return "a judge fails it, since void main leaves any exit status; write int main"
	case entry.Package != "":
		return fmt.Sprintf("a judge fails it, since it starts no class in a package; remove the line \"package %s\"", entry.Package)
	case s.Record.Language == "Java" && entry.MainClass == "":
		return "a judge fails it, since no top-level class declares main"
	case entry.PublicClass != "" && entry.PublicClass != entry.MainClass:
		return fmt.Sprintf("a judge fails it, since it starts the public class %s, and main is in %s", entry.PublicClass, entry.MainClass)
	case entry.MainClass != "" && !allowedName().MatchString(entry.MainClass):
		return fmt.Sprintf("its file must be named for the class %s, and the format allows no such name", entry.MainClass)
	case strings.EqualFold(path.Ext(s.Path), ".mjs"):
		return "the format has no language for .mjs files"
	case judgeFlags[s.Record.Language] == nil && bytes.Contains(text, []byte("ONLINE_JUDGE")):
		return "it looks for ONLINE_JUDGE, which a package's judge may not set"
	}
	return ""
}

func warningOfObstacle(record *result.Record) string {
	for _, warning := range record.Warnings {
		if slices.Contains(notSelfContained, warning.ID) {
			reason, _, _ := strings.Cut(warning.Text, ". ") // the rest is advice for a check
			return "it " + reason
		}
	}
	return ""
}
