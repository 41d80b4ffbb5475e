package lang

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// namedFiles are the files that a program uses instead of its standard streams.
type namedFiles struct {
	used          bool   // run in namedFilesFolder
	input, output string // relative to that; either may be ""
	keepsStdout   bool   // the output file is not collected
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
	if f.output == "" || f.keepsStdout {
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

func (f namedFiles) note() Note {
	var habits []string
	advice := ""
	if f.input != "" {
		habits = append(habits, "reads "+strconv.Quote(f.input)+" instead of standard input")
		advice = ". To repeat a failure, copy its input to " + strconv.Quote(f.input)
	}
	if f.output != "" {
		habits = append(habits, "writes "+strconv.Quote(f.output)+" instead of standard output")
	}
	return Note{"named-file", strings.Join(habits, " and ") + "; it was judged that way, but a real judge would not do so" + advice}
}

// KeepStdout makes runs return standard output, for a program that reads its own output file back.
func (p *Program) KeepStdout() { p.files.keepsStdout = true }
