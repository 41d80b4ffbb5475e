// Package trial runs hundreds of candidates a second, to sift out the few that deserve an
// ordinary build. One confined process, the driver, runs a whole batch.
//
// A driver reads a line "count microseconds room size", the names of the input and output
// files, a line for each candidate, and size bytes of input. For each candidate it prints a line
// "ending microseconds length", then the output. For the original it also prints "@N" on
// standard error at each site, or in Python each line, that is reached.
package trial

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Builder builds other text as the solution was built, with more flags.
type Builder func(ctx context.Context, text string, flags []string) (*lang.Program, error)

// A Bench makes batches of the candidates of one source, one at a time. Batches may run side by side.
type Bench struct {
	file     *syntax.File
	original *verdict.Process
	build    Builder
	dialect  *dialect
	sites    []site
	flags    []string
	unusable map[int]bool // the sites that do not compile
}

// NewBench takes the solution as it was built, for its limits and its named files.
func NewBench(file *syntax.File, original *verdict.Process, build Builder) *Bench {
	b := &Bench{file: file, original: original, dialect: dialects[file.Language], unusable: map[int]bool{}}
	b.build = func(ctx context.Context, text string, flags []string) (*lang.Program, error) {
		driver, err := build(ctx, text, flags)
		if err == nil {
			driver.KeepStdout() // its reply is there, whatever file the solution writes
		}
		return driver, err
	}
	b.flags = b.dialect.flags
	if b.Compiles() {
		b.sites = findSites(file)
	}
	return b
}

// Allowance returns the CPU time that a right program's search of so many cells stays under.
func (b *Bench) Allowance(cells int) time.Duration {
	return b.dialect.floor + time.Duration(cells)*b.dialect.perCell
}

// ExposeUndefined makes later batches fail on an uninitialised variable or an index out of range,
// for a failure that only optimising brings out. It reports whether that changes anything.
func (b *Bench) ExposeUndefined() bool {
	if !b.file.Language.IsC() || len(b.flags) > len(b.dialect.flags) {
		return false
	}
	b.flags = append(slices.Clip(b.flags), "-ftrivial-auto-var-init=pattern", "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error")
	return true
}

// UsualTime returns what a candidate's runs on so many cells commonly cost.
func (b *Bench) UsualTime(runs, cells int) time.Duration {
	const margin = 8 // of the allowance
	return time.Duration(runs)*b.dialect.start + time.Duration(cells)*b.dialect.perCell/margin
}

// Compiles reports whether a batch needs a compiler.
func (b *Bench) Compiles() bool { return b.dialect.forms != nil }

// Fits reports whether a batch can hold a candidate. One that changes the size
// of an array, or needs a header for more than memset, needs a build of its own.
func (b *Bench) Fits(c *edit.Candidate) bool {
	_, ok := choicesFor(b.file.Text, b.sites, nil, c.Edits)
	needsHeader := slices.ContainsFunc(c.Edits, func(e edit.Edit) bool { return e.Role == edit.Include && !strings.Contains(e.Text, "string.h") })
	return ok && !needsHeader || !b.Compiles()
}

// take returns as many of the first candidates as one batch holds.
func (b *Bench) take(candidates []*edit.Candidate) []*edit.Candidate {
	size := 0
	for i, c := range candidates {
		if i == b.dialect.candidates || size > b.dialect.bytes {
			return candidates[:i]
		}
		choices, _ := choicesFor(b.file.Text, b.sites, nil, c.Edits)
		for _, each := range choices {
			size += len(each.text)
		}
	}
	return candidates
}

// A Batch is a program that can run as any of its candidates. It must be closed.
type Batch struct {
	// Candidates are those that compiled, and Rejected those that did not.
	Candidates, Rejected []*edit.Candidate
	// Builds is how often the compiler had to run.
	Builds int

	bench   *Bench
	program *lang.Program
	picks   map[*edit.Candidate]string
}

// ErrNoBatch means that the source cannot hold candidates, so that each needs a build of its own.
var ErrNoBatch = errors.New("the candidates cannot be built together")

// Build compiles a batch of as many of the first candidates as it holds.
func (b *Bench) Build(ctx context.Context, candidates []*edit.Candidate) (*Batch, error) {
	if !b.Compiles() {
		program, err := b.build(ctx, pythonDriver, nil)
		return &Batch{Candidates: candidates, bench: b, program: program}, asNoBatch(err)
	}
	candidates, flags := b.take(candidates), b.flags
	if b.file.Language.IsC() { // the driver's headers would clash with the solution's names
		folder, remove, err := proc.TempDir()
		if err != nil {
			return nil, err
		}
		defer func() { _ = remove() }() // a leftover goes when the process ends
		driver := filepath.Join(folder, "driver.c")
		if err := os.WriteFile(driver, []byte(cDriver), 0o600); err != nil {
			return nil, err
		}
		if runtime.GOOS == "linux" { // symbols are then looked up once, and not in each fork
			flags = append(slices.Clip(flags), "-Wl,-z,now")
		}
		flags = append(slices.Clip(flags), fmt.Sprint("-DDF_SITES=", len(b.sites)+1), driver)
	}

	rejected := map[choice]bool{}
	const mostRounds = 6
	for round := range mostRounds {
		batch, s := b.newBatch(candidates, rejected)
		batch.Builds = round + 1
		var err error
		batch.program, err = b.build(ctx, s.render(), flags)
		failure, failed := errors.AsType[*lang.CompileError](err)
		if !failed {
			return batch, err
		}
		if !b.blame(s, failure.Output, rejected) {
			if len(candidates) < 2 {
				break
			}
			candidates = candidates[:len(candidates)/2] // Java limits the size of a method
		}
	}
	return nil, ErrNoBatch
}

func asNoBatch(err error) error {
	if _, failed := errors.AsType[*lang.CompileError](err); failed {
		return ErrNoBatch
	}
	return err
}

func (b *Bench) newBatch(candidates []*edit.Candidate, rejected map[choice]bool) (*Batch, *schema) {
	s := &schema{file: b.file, dialect: b.dialect, sites: b.sites, unusable: b.unusable, variants: map[int][]string{}}
	batch := &Batch{bench: b, picks: map[*edit.Candidate]string{}}
	for _, c := range candidates {
		choices, ok := choicesFor(b.file.Text, b.sites, s.unusable, c.Edits)
		if !ok || slices.ContainsFunc(choices, func(c choice) bool { return rejected[c] }) {
			batch.Rejected = append(batch.Rejected, c)
			continue
		}
		batch.Candidates, batch.picks[c] = append(batch.Candidates, c), s.add(choices)
	}
	return batch, s
}

// errorPlace matches an error in the source, or the place from which a faulty template was used.
var errorPlace = lazy.Regexp(`(?m)^[^/\s][^:\n]*:(\d+):(?:\d+:)? +(.*)`)

// blame rejects the variants that the errors name or, if they name none, the sites. It reports whether it found any.
func (b *Bench) blame(s *schema, output string, rejected map[choice]bool) bool {
	var sites []int
	before := len(rejected)
	for _, match := range errorPlace().FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(match[1])
		isAside := strings.HasPrefix(match[2], "note:") && !strings.Contains(match[2], "here")
		if line < 1 || line > len(s.owners) || isAside || strings.Contains(match[2], "declared here") {
			continue
		}
		if by := s.owners[line-1]; by.variant > 0 {
			rejected[choice{by.site, s.variants[by.site][by.variant-1]}] = true
		} else if by.site >= 0 {
			sites = append(sites, by.site)
		}
	}
	if len(rejected) > before {
		return true
	}
	for _, site := range sites {
		b.unusable[site] = true
	}
	return len(sites) > 0
}

// Close removes the program.
func (b *Batch) Close() { _ = b.program.Close() } // a leftover goes when the process ends
