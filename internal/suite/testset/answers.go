package testset

import (
	"path"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// answerWords mark an answer file, the likeliest first.
var answerWords = []string{"a", "ans", "out", "answer", "output", "expected"}

func hasAnswerExtension(name string) bool {
	return slices.Contains(answerWords, strings.TrimPrefix(strings.ToLower(path.Ext(name)), "."))
}

// findAnswers returns the first file that is named as the input's answers and holds other text than dungeons.
func (f file) findAnswers(p *problem.Problem) (file, bool) {
	for _, name := range answerNames(f.name) {
		if found := (file{f.tree, name}); name != f.name && found.whyUnreadable() == "" {
			if holds := found.inspect(p); holds == answers || holds == otherText {
				return found, true
			}
		}
	}
	return file{}, false
}

var inputWord = lazy.Regexp(`(^|[/._-])in(puts?)?($|[/._\d-])`)

// answerNames returns where the answers to an input may be, the likeliest first.
func answerNames(input string) (names []string) {
	extension := path.Ext(input)
	stem := strings.TrimSuffix(input, extension)
	for _, word := range answerWords {
		names = append(names, input+"."+word, stem+"."+word, stem+"."+strings.ToUpper(word))
	}
	// The word "in" or "input" may be in the file's name, as in in1.txt and 1.in.txt, or in its folder's too.
	folder, base := path.Split(input)
	for _, word := range []string{"out${2}", "ans", "answer"} {
		swap := func(name string) string { return inputWord().ReplaceAllString(name, "${1}"+word+"${3}") }
		names = append(names, folder+swap(base), swap(folder)+swap(base), swap(folder)+base)
	}
	for _, word := range answerWords[1:] {
		names = append(names, stem+"."+word+extension, stem+"-"+word+extension, stem+"_"+word+extension)
	}
	return names
}

// checkAnswers says where an answer file is wrong, or returns "".
func checkAnswers(test *verdict.Test, answerFile file) string {
	// Right answers fit well within this, even with CRLF and trailing spaces.
	text, err := answerFile.text(int64(4*len(test.Expected) + 1<<20))
	if err != nil {
		return "it cannot be read: " + err.Error()
	}
	ruling := test.Judge(verdict.Outcome{Stdout: text})
	if ruling.Verdict != verdict.WA {
		return ""
	}
	lines := slices.DeleteFunc(verdict.Lines(text), func(line []byte) bool { return len(line) == 0 })
	want := test.Problem.Line(ruling.Index, test.Mazes[ruling.Index], test.Answers[ruling.Index])
	if ruling.Index >= len(lines) || string(lines[ruling.Index]) == want {
		return test.Problem.Sprintf("it has %d lines for %d dungeons", len(lines), len(test.Answers))
	}
	return test.Problem.Sprintf("for dungeon %d it says %q, but the certified answer is %q",
		ruling.Index+1, safe.Clip(string(lines[ruling.Index]), 60), want)
}
