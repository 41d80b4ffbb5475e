package proc

import (
	"errors"
	"runtime"
	"strings"

	"github.com/mattn/go-shellwords"
)

// SplitWords splits a command line at the spaces that are not quoted. It expands nothing.
func SplitWords(line string) ([]string, error) { return splitWords(line, runtime.GOOS) }

func splitWords(line, system string) ([]string, error) {
	if system == "windows" { // a backslash is part of a path, unless it escapes a quote
		line = strings.NewReplacer(`\"`, `\"`, `\`, `\\`).Replace(line)
	}
	parser := shellwords.NewParser()
	parser.SetExcludeSeparators([]rune(";&|<>()`")...) // no shell will run the words
	words, err := parser.Parse(line)
	if err != nil {
		return nil, errors.New("it has a quote that is not closed, or ends in a backslash")
	}
	return words, nil
}
