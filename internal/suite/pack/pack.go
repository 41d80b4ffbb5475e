// Package pack writes test sets and problem packages.
package pack

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Test is an input file of a package.
type Test struct{ Path, Purpose string }

// contents is a package in memory: its files by path, and which of them are tests.
type contents struct {
	files fstest.MapFS
	tests []Test
}

// addTest stores a test under a path without its extension.
func (c *contents) addTest(stem, answerExtension string, file *plan.File) {
	c.files[stem+".in"], c.files[stem+answerExtension] = &fstest.MapFile{Data: file.Input}, &fstest.MapFile{Data: file.Expected}
	c.tests = append(c.tests, Test{stem + ".in", file.Name})
}

// formats arrange the tests, the sample first, into a package. Each is in a file format_NAME.go.
var formats = map[string]func(c *contents, tests []*plan.File, seed uint64) error{
	"kattis": kattis, "kattis-legacy": kattisLegacy, "flat": flat,
}

// Formats returns the names that --format takes.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// Write makes a package at dest: a folder, or a zip if it ends in .zip. It refuses a
// destination that holds anything, and leaves either the whole package or nothing.
func Write(ctx context.Context, dest, format string, seed uint64) ([]Test, error) {
	arrange, known := formats[format]
	if !known {
		return nil, fmt.Errorf("--format %q: expected one of %s", format, strings.Join(Formats(), ", "))
	}
	if err := checkVacant(dest); err != nil {
		return nil, err
	}
	tests, card := plan.JudgeSized(seed), score.NewCard()
	for _, file := range tests {
		file.Test = verdict.NewCertifiedTest(file.Dungeons...)
		card.Add(file.Test)
	}
	if len(card.Missed) > 0 {
		return nil, fmt.Errorf("the tests of seed %d miss the bug %s: try another --seed", seed, card.Missed[0].ID)
	}
	c := &contents{files: fstest.MapFS{}}
	if err := arrange(c, tests, seed); err != nil {
		return nil, err
	}
	return c.tests, store(ctx, dest, c.files)
}
