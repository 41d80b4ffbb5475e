package testset

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

var answerExtensions = []string{".ans", ".out", ".a"}

func isAnswerFile(name string) bool {
	base := strings.ToLower(filepath.Base(name))
	return slices.Contains(answerExtensions, path.Ext(strings.TrimSuffix(base, ".txt"))) ||
		strings.HasPrefix(base, "out") && path.Ext(base) != ".in" && regexp.MustCompile(`^out(put)?(\b|\d|_)`).MatchString(base)
}

// answerNames returns where the answers to an input may be.
func answerNames(input string) []string {
	var names []string
	stem := strings.TrimSuffix(input, path.Ext(input))
	for _, extension := range answerExtensions {
		names = append(names, stem+extension, stem+strings.ToUpper(extension))
	}
	// The word "in" or "input" may be in the file's name, as in in1.txt and 1.in.txt, or in its folder's too.
	word := regexp.MustCompile(`(^|[/._-])in(put)?($|[/._\d-])`)
	swap := func(name string) string { return word.ReplaceAllString(name, "${1}out${2}${3}") }
	folder, base := path.Split(input)
	names = append(names, folder+swap(base), swap(folder)+swap(base), swap(folder)+base)
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == input })
}

// checkAnswers says where an answer file is wrong, or returns "".
func checkAnswers(test *verdict.Test, text []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text); err == nil {
		text = decoded
	}
	ruling := test.Judge(verdict.Outcome{Stdout: text})
	if ruling.Verdict != verdict.WA {
		return ""
	}
	lines := slices.DeleteFunc(verdict.Lines(text), func(line []byte) bool { return len(line) == 0 })
	want := test.Answers[ruling.Index].String()
	if ruling.Index >= len(lines) || string(lines[ruling.Index]) == want {
		return fmt.Sprintf("it has %d lines for %d dungeons", len(lines), len(test.Answers))
	}
	return fmt.Sprintf("for dungeon %d it says %q, but the certified answer is %q",
		ruling.Index+1, safe.Clip(string(lines[ruling.Index]), 60), want)
}
