package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// tryByHand patches a copy of a source and runs it as a user would, with none of the product's code.
func (b *bench) tryByHand(path, diff string) (took time.Duration, err error) {
	folder, err := os.MkdirTemp(b.scratch, "by-hand-")
	if err != nil {
		return 0, err
	}
	name := "solution" + filepath.Ext(path)
	source, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name), source, 0o666)
	}
	if err == nil {
		_, err = run([]byte(diff), folder, "patch", name)
	}
	if err != nil {
		return 0, err
	}
	const native = " -w -O2 -DONLINE_JUDGE -o solution "
	script := map[string]string{
		".c": "gcc" + native + name, ".go": "go build -o solution " + name, ".py": "exec python3 " + name, ".java": "exec java " + name,
	}[filepath.Ext(path)]
	if script == "" { // some old programs need an old standard
		script = "(g++" + native + name + " || g++ -std=gnu++11" + native + name + " || g++ -std=gnu++98" + native + name + ")"
	}
	began := time.Now()
	output, err := run(b.input, folder, "sh", "-c", "ulimit -t 100; "+script+" && ./solution")
	lines := func(text []byte) []string {
		return strings.Split(strings.TrimSpace(string(bytes.ReplaceAll(text, []byte("\r"), nil))), "\n")
	}
	if err == nil && !slices.EqualFunc(lines(output), lines(b.expected), func(a, b string) bool { return strings.TrimRight(a, " ") == b }) {
		err = errors.New("its answers differ from solve's")
	}
	return time.Since(began), err
}
