package lang

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// namedFiles are the files that a program uses instead of its standard streams.
type namedFiles struct {
	used          bool   // run in namedFilesFolder
	input, output string // relative to that; either may be ""
}

// namedFilesFolder lies deep enough for "../../input.txt" to stay in the scratch folder.
func namedFilesFolder(slot *proc.Slot) string { return filepath.Join(slot.Scratch(), nesting) }

const nesting = "a/b"

func (f namedFiles) supply(dir string, input []byte) error {
	if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(f.output)), 0o755); err != nil || f.input == "" {
		return err
	}
	return writeFile(filepath.Join(dir, f.input), input)
}

// collect puts the output file in the place of standard output. A file that
// is missing, or is a link or a pipe, is no output.
func (f namedFiles) collect(dir string, result *proc.Result, limit int64) {
	if f.output == "" {
		return
	}
	result.Stdout = nil
	file := filepath.Join(dir, f.output)
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	size := info.Size()
	if limit > 0 && size > limit {
		size, result.Exceeded = limit, proc.Output
	}
	result.Stdout, _ = readAtMost(file, size)
}

var (
	opensFiles = pattern(`(?i)open|fstream|file|Path\b|PrintWriter|PrintStream|Create\b`)
	fileName   = pattern(`(?i)^[^%\n\t\x00*?<>|]*\.[a-z]\w{0,5}$|(^|[/\\])(in|out|input|output|data|test|sample)\w*$`)
)

// candidateFiles returns the string literals that may name a file that we can supply.
func candidateFiles(source []byte, hashComments bool) []string {
	const most = 8
	scanner := slashCommentOrLiteral()
	if hashComments {
		scanner = hashCommentOrLiteral()
	}
	if !opensFiles().Match(scanner.ReplaceAllLiteral(source, nil)) {
		return nil
	}
	var names []string
	for _, token := range scanner.FindAllString(string(source), -1) {
		if token[0] == '/' || token[0] == '#' {
			continue
		}
		name := token[1 : len(token)-1]
		if unescaped, err := strconv.Unquote(`"` + name + `"`); err == nil {
			name = unescaped
		}
		if name = path.Clean(name); strings.Count(name, "/") == 1 { // as in __dirname + "/input.txt"
			name = strings.TrimPrefix(name, "/")
		}
		fits := len(name) < 200 && !path.IsAbs(name) && filepath.IsLocal(filepath.Join(nesting, name))
		if fits && fileName().MatchString(name) && !slices.Contains(names, name) && len(names) < most {
			names = append(names, name)
		}
	}
	return names
}

// probeLimits are small, as a program that misses its file often loops for ever.
var probeLimits = proc.Limits{CPU: 500 * time.Millisecond, Memory: 512 * mebibyte, Output: mebibyte}

// findNamedFiles ties the program to the files that it turns out to need. The
// source only suggests names: whether the code that opens them runs is found
// by experiment, and without relying on the solution being right.
func (p *Program) findNamedFiles(ctx context.Context, pool *proc.Pool, input, answer []byte) error {
	if len(input) == 0 {
		return nil
	}
	names := candidateFiles(p.source, p.runtime == pythonRuntime || bytes.HasPrefix(p.source, []byte("#!")) && p.runtime != node)
	if len(names) == 0 {
		return nil
	}
	e := experiment{ctx: ctx, pool: pool, program: p, names: names, input: input, answer: answer}
	plain, err := e.observe("")
	if err != nil {
		return err
	}
	best := plain
	for _, name := range names {
		if best.right {
			break
		}
		if slices.Contains(plain.written, name) {
			continue
		}
		seen, err := e.observe(name)
		if err != nil {
			return err
		}
		if seen.right || (best.files.input == "" && seen.improvesOn(plain)) {
			best = seen
		}
	}
	if best.files.input != "" || best.files.output != "" {
		p.files = best.files
		p.Notes = append(p.Notes, best.files.note())
	}
	return nil
}

func (f namedFiles) note() Note {
	var habits []string
	if f.input != "" {
		habits = append(habits, "reads "+strconv.Quote(f.input)+" instead of standard input")
	}
	if f.output != "" {
		habits = append(habits, "writes "+strconv.Quote(f.output)+" instead of standard output")
	}
	return Note{"named-file", strings.Join(habits, " and ") + "; it was judged that way, but a real judge would not do so"}
}

type experiment struct {
	ctx           context.Context
	pool          *proc.Pool
	program       *Program
	names         []string
	input, answer []byte
}

// observation is how a program behaved when offered one input file, or none.
type observation struct {
	files   namedFiles
	result  proc.Result // Stdout is from files.output, if that is set
	written []string
	right   bool
}

// improvesOn reports whether a program that is still wrong has used the file.
func (o observation) improvesOn(plain observation) bool {
	if o.result.Succeeded() && !plain.result.Succeeded() {
		return true
	}
	if o.result.Exceeded != proc.None && o.result.Exceeded == plain.result.Exceeded {
		return false // where the output was cut is chance
	}
	return !sameWords(o.result.Stdout, plain.result.Stdout) || crashCause(o.result) != crashCause(plain.result)
}

// crashCause tells a crash for want of the file from a crash on its content.
func crashCause(result proc.Result) string {
	if result.Succeeded() {
		return ""
	}
	return result.Signal + exceptionIn(result.Stderr)
}

func (e experiment) observe(inputFile string) (observation, error) {
	o := observation{files: namedFiles{used: true, input: inputFile}}
	limits := e.program.Allow(probeLimits)
	err := e.pool.With(e.ctx, func(slot *proc.Slot) (err error) {
		dir := namedFilesFolder(slot)
		for _, name := range e.names {
			if folder := filepath.Dir(name); name != inputFile && folder != inputFile {
				_ = os.MkdirAll(filepath.Join(dir, folder), 0o755) // a name that cannot be made is not the one
			}
		}
		if o.result, err = e.program.runIn(slot, o.files, e.input, limits); err != nil {
			return err
		}
		for _, name := range e.names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err != nil || name == inputFile {
				continue
			}
			o.written = append(o.written, name)
			files, result := namedFiles{used: true, input: inputFile, output: name}, o.result
			files.collect(dir, &result, limits.Output)
			if answerSimilarity(result, e.answer) > answerSimilarity(o.result, e.answer) {
				o.files, o.result = files, result
			}
		}
		o.right = sameWords(o.result.Stdout, e.answer)
		return nil
	})
	return o, err
}

func sameWords(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(a), bytes.Fields(b), bytes.Equal)
}

// answerSimilarity ranks what a run wrote in one place by how like the answer it is,
// to tell even wrong answers from prompts and logs.
func answerSimilarity(result proc.Result, answer []byte) int {
	output := bytes.TrimSpace(result.Stdout)
	firstWord, _, _ := bytes.Cut(answer, []byte(" "))
	switch {
	case sameWords(output, answer):
		return 3
	case bytes.HasPrefix(output, firstWord):
		return 2
	case len(output) > 0 && result.Succeeded():
		return 1
	}
	return 0
}
