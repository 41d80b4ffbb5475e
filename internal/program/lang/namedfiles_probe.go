package lang

import (
	"bytes"
	"cmp"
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

var (
	opensFiles    = pattern(`(?i)open|fstream|file|Path\b|PrintWriter|PrintStream|Create\b`)
	fileStem      = pattern(`^\w{2,}$`)
	fileExtension = pattern(`^\.\w+$`)
	outputName    = pattern(`(?i)out|ans`)
	fileName      = pattern(`(?i)^[^%\n\t\x00*?<>|]*\.[a-z]\w{0,5}$|(^|[/\\])(in|out|input|output|data|test|sample)\w*$`)
)

// candidateFiles returns the string literals that may name a file: those that
// we can supply, and one that lies outside the scratch folder, if any does.
func candidateFiles(source []byte, hashComments bool) (names []string, outside string) {
	const most = 8
	scanner := commentOrLiteral(hashComments)
	if !opensFiles().Match(scanner.ReplaceAllLiteral(source, nil)) {
		return nil, ""
	}
	var literals, stems, extensions []string
	for _, token := range scanner.FindAll(source, -1) {
		if isComment(token) {
			continue
		}
		text := string(token[1 : len(token)-1])
		if unescaped, err := strconv.Unquote(`"` + text + `"`); err == nil {
			text = unescaped
		}
		if literals = append(literals, text); fileStem().MatchString(text) && len(stems) < most {
			stems = append(stems, text)
		} else if fileExtension().MatchString(text) && len(extensions) < most {
			extensions = append(extensions, text)
		}
	}
	for _, stem := range stems { // as in TASK ".in", or name + ".in"
		for _, extension := range extensions {
			literals = append(literals, stem+extension)
		}
	}
	for _, name := range literals {
		if name = path.Clean(name); strings.Count(name, "/") == 1 { // as in __dirname + "/input.txt"
			name = strings.TrimPrefix(name, "/")
		}
		switch {
		case len(name) >= 200 || !fileName().MatchString(name) || slices.Contains(names, name):
		case path.IsAbs(name) || !filepath.IsLocal(filepath.Join(nesting, name)):
			outside = cmp.Or(outside, name)
		case len(names) < most:
			names = append(names, name)
		}
	}
	return names, outside
}

// probeLimits are small, as a program that misses its file often loops for ever.
var probeLimits = proc.Limits{CPU: 500 * time.Millisecond, Memory: 512 * mebibyte, Output: mebibyte}

// findNamedFiles ties the program to the files that it turns out to need. The
// source only suggests names: whether the code that opens them runs is found
// by experiment, and without relying on the solution being right.
func (p *Program) findNamedFiles(ctx context.Context, pool *proc.Pool, input, answer []byte) error {
	if len(input) == 0 || len(p.sources) == 0 {
		return nil
	}
	source := p.sources[0].text
	hashComments := p.Language == python.name || bytes.HasPrefix(source, []byte("#!")) && p.runtime != node
	names, outside := candidateFiles(source, hashComments)
	if len(names) == 0 && outside == "" {
		return nil
	}
	e := experiment{ctx: ctx, pool: pool, program: p, names: names, input: input, answer: answer}
	best, ignoresStdin, err := e.run()
	if err != nil {
		return err
	}
	if best.files.input != "" || best.files.output != "" {
		p.files = best.files
		p.Notes = append(p.Notes, best.files.note())
	}
	if ignoresStdin && best.files.input == "" && outside != "" {
		p.Notes = append(p.Notes, Note{"unread-input", "does the same with the sample as with no input. It names " + strconv.Quote(outside) +
			", which was not supplied, as a judge would not supply it: read standard input instead"})
	}
	return nil
}

type experiment struct {
	ctx           context.Context
	pool          *proc.Pool
	program       *Program
	names         []string
	input, answer []byte
}

// run offers each name in turn, and returns the observation that explains the program best.
func (e experiment) run() (best observation, ignoresStdin bool, err error) {
	plain, err := e.observe("", e.input)
	if err != nil || plain.right {
		return plain, false, err
	}
	starved, err := e.observe("", nil)
	if err != nil {
		return plain, false, err
	}
	best, ignoresStdin = plain, !plain.differsFrom(starved)
	for _, name := range e.names {
		if slices.Contains(plain.written, name) {
			continue
		}
		seen, err := e.observe(name, e.input)
		if err != nil || seen.right {
			return seen, ignoresStdin, err
		}
		// A wrong program may print the same with its file as without, so reading it counts too.
		if best.files.input == "" && (seen.differsFrom(plain) || seen.read && ignoresStdin) {
			best = seen
		}
	}
	return best, ignoresStdin, nil
}

// observation is how a program behaved when offered one input file, or none.
type observation struct {
	files   namedFiles
	result  proc.Result // Stdout is from files.output, if that is set
	written []string
	read    bool // it opened files.input
	right   bool
}

func (o observation) differsFrom(other observation) bool {
	if o.result.Exceeded != proc.None && o.result.Exceeded == other.result.Exceeded {
		return false // where the output was cut is chance
	}
	return o.result.Succeeded() != other.result.Succeeded() ||
		!sameWords(o.result.Stdout, other.result.Stdout) || crashCause(o.result) != crashCause(other.result)
}

// crashCause tells a crash for want of the file from a crash on its content.
func crashCause(result proc.Result) string {
	if result.Succeeded() {
		return ""
	}
	return result.Signal + exceptionIn(result.Stderr)
}

func (e experiment) observe(inputFile string, input []byte) (observation, error) {
	o := observation{files: namedFiles{used: true, input: inputFile}}
	limits := e.program.runtime.allow(probeLimits)
	err := e.pool.With(e.ctx, func(slot *proc.Slot) (err error) {
		dir := namedFilesFolder(slot)
		for _, name := range e.names {
			if folder := filepath.Dir(name); name != inputFile && folder != inputFile {
				_ = os.MkdirAll(filepath.Join(dir, folder), 0o755) // a name that cannot be made is not the one
			}
		}
		wasRead := func() bool { return false }
		if inputFile != "" && o.files.supply(dir, input) == nil { // runIn reports a failure
			wasRead = watchReads(filepath.Join(dir, inputFile))
		}
		o.result, err = e.program.runIn(slot, o.files, input, limits)
		if o.read = wasRead(); err != nil {
			return err
		}
		for _, name := range e.names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err != nil || name == inputFile {
				continue
			}
			o.written = append(o.written, name)
			files, result := namedFiles{used: true, input: inputFile, output: name}, o.result
			files.collect(dir, &result, limits.Output)
			// A program that prints nothing for the sample may still answer other inputs in its file.
			silent := len(result.Stdout) == 0 && len(o.result.Stdout) == 0 && outputName().MatchString(name)
			if silent || answerSimilarity(result, e.answer) > answerSimilarity(o.result, e.answer) {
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
