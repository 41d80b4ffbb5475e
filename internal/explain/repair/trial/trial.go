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
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Builder builds other text as the solution was built, with more flags.
type Builder func(ctx context.Context, text string, flags []string) (*lang.Program, error)

// A Bench makes batches of the candidates of one source.
type Bench struct {
	file     *syntax.File
	original *verdict.Process
	build    Builder
	dialect  *dialect
	sites    []site
	flags    []string

	mu       sync.Mutex
	unusable map[int]bool // the sites that do not compile
}

// NewBench takes the solution as it was built, for its limits and its named files.
func NewBench(file *syntax.File, original *verdict.Process, build Builder) *Bench {
	b := &Bench{file: file, original: original, build: build, dialect: dialects[file.Language], unusable: map[int]bool{}}
	if b.flags = b.dialect.flags; b.dialect.forms != nil {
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

// Take returns as many of the first candidates as one batch holds, and the rest. Those among
// them that only a build of their own can try, such as the size of an array, go to alone.
func (b *Bench) Take(candidates []*edit.Candidate) (batch, alone, rest []*edit.Candidate) {
	for size := 0; len(candidates) > 0 && len(batch) < b.dialect.candidates && size <= b.dialect.bytes; candidates = candidates[1:] {
		choices, ok := choicesFor(b.file.Text, b.sites, b.unusable, candidates[0].Edits)
		if !ok && b.dialect.forms != nil {
			alone = append(alone, candidates[0])
			continue
		}
		batch = append(batch, candidates[0])
		for _, c := range choices {
			size += len(c.text)
		}
	}
	return batch, alone, candidates
}

// A Batch is a program that can run as any of its candidates. It must be closed.
type Batch struct {
	// Candidates are those that compiled.
	Candidates []*edit.Candidate
	bench      *Bench
	program    *lang.Program
	picks      map[*edit.Candidate]string
}

// ErrNoBatch means that the source cannot hold candidates, so that each needs a build of its own.
var ErrNoBatch = errors.New("the candidates cannot be built together")

// Build compiles a batch, dropping the candidates that the compiler rejects.
func (b *Bench) Build(ctx context.Context, candidates []*edit.Candidate) (*Batch, error) {
	if b.dialect.forms == nil {
		program, err := b.build(ctx, pythonDriver, nil)
		return &Batch{Candidates: candidates, bench: b, program: program}, asNoBatch(err)
	}
	flags := b.flags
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
	for range mostRounds {
		batch, s := b.newBatch(candidates, rejected)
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
	b.mu.Lock()
	s := &schema{file: b.file, dialect: b.dialect, sites: b.sites, unusable: maps.Clone(b.unusable), variants: map[int][]string{}}
	b.mu.Unlock()
	batch := &Batch{bench: b, picks: map[*edit.Candidate]string{}}
	for _, c := range candidates {
		if choices, ok := choicesFor(b.file.Text, b.sites, s.unusable, c.Edits); ok && !slices.ContainsFunc(choices, func(c choice) bool { return rejected[c] }) {
			batch.Candidates, batch.picks[c] = append(batch.Candidates, c), s.add(choices)
		}
	}
	return batch, s
}

// errorPlace matches an error in the source, or the place from which a faulty template was used.
var errorPlace = regexp.MustCompile(`(?m)^[^/\s][^:\n]*:(\d+):(?:\d+:)? +(.*)`)

// blame rejects the variants that the errors name or, if they name none, the sites. It reports whether it found any.
func (b *Bench) blame(s *schema, output string, rejected map[choice]bool) bool {
	var sites []int
	before := len(rejected)
	for _, match := range errorPlace.FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(match[1])
		if line < 1 || line > len(s.owners) || strings.HasPrefix(match[2], "note:") && !strings.Contains(match[2], "here") || strings.Contains(match[2], "declared here") {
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
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, site := range sites {
		b.unusable[site] = true
	}
	return len(sites) > 0
}

// Close removes the program.
func (b *Batch) Close() { _ = b.program.Close() } // a leftover goes when the process ends
