package main

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// tryByHand patches a copy of a source and runs it as a user would, with none of the product's code.
// The time is that of the build and the first test.
func (b *bench) tryByHand(s slip, diff string) (took time.Duration, err error) {
	folder, err := os.MkdirTemp(b.scratch, "by-hand-")
	if err != nil {
		return 0, err
	}
	name := "solution" + filepath.Ext(s.path)
	source, err := os.ReadFile(s.path)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name), source, 0o666)
	}
	if err == nil {
		_, err = run([]byte(diff), folder, "patch", name)
	}
	if err != nil {
		return 0, err
	}
	build, start := commandsFor(name)
	began := time.Now()
	_, err = run(nil, folder, "sh", "-c", build)
	for _, t := range b.tests[s.problem] {
		if err == nil {
			err = t.try(folder, start)
		}
		took = cmp.Or(took, time.Since(began))
	}
	return took, err
}

func commandsFor(name string) (build, start string) {
	native := " -w -O2 -DONLINE_JUDGE -o solution " + name
	switch filepath.Ext(name) {
	case ".c":
		return "gcc" + native, "./solution"
	case ".go":
		return "go build -o solution " + name, "./solution"
	case ".py":
		return "", "python3 " + name
	case ".java":
		return "", "java " + name
	}
	// Some old programs need an old standard.
	return "g++" + native + " || g++ -std=gnu++11" + native + " || g++ -std=gnu++98" + native, "./solution"
}

func (t test) try(folder, start string) error {
	output, err := run(t.input, folder, "sh", "-c", "ulimit -t 100; exec "+start)
	lines := func(text []byte) []string {
		return strings.Split(strings.TrimSpace(string(bytes.ReplaceAll(text, []byte("\r"), nil))), "\n")
	}
	if err == nil && !slices.EqualFunc(lines(output), lines(t.expected), func(a, b string) bool { return strings.TrimRight(a, " ") == b }) {
		err = errors.New("its answers differ from solve's")
	}
	return err
}
