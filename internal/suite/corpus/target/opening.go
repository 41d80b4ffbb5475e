package target

// Go's engine starts slowly. It sends the whole coverage map to a worker and back for each seed,
// and again for each input that reaches new code, which at first is nearly every one. That takes
// many times as long as the test. So a run opens in the first process, without coverage.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
)

const (
	mutantsASeed = 8
	// openingTime ends the opening early for a slow solver, which gains nothing by it.
	openingTime = 3 * time.Second
)

// open tests the seeds, the saved inputs, and then random mutants of the seeds. It ends the target at a failure.
func open(f *testing.F, seeds []corpus.Entry, test Test) {
	f.Helper()
	interrupted, stop := signal.NotifyContext(f.Context(), os.Interrupt)
	defer stop()
	timely, cancel := context.WithTimeout(interrupted, openingTime)
	defer cancel()

	try := func(name string, entry corpus.Entry) {
		if timely.Err() != nil {
			return
		}
		if report := test(f.Context(), entry.Dungeons()); report != "" {
			f.Fatal(report + commands(f.Name(), f.Name()+"/"+name, entry))
		}
	}
	for i, seed := range seeds {
		try(fmt.Sprint("seed#", i), seed)
	}
	for name, entry := range storedEntries(f.Name()) {
		try(name, entry)
	}
	if failed, report := tryMutants(timely, f, seeds, test); report != "" {
		f.Fatal(report + commands(f.Name(), f.Name()+"/"+failed.FileName(), failed))
	}
	if interrupted.Err() != nil {
		f.Skip("interrupted")
	}
}

// tryMutants saves each mutant where Go would save a failure, before it tests it, so that one that
// ends the process is not lost. If nothing can be saved, it leaves the search to Go.
func tryMutants(ctx context.Context, f *testing.F, seeds []corpus.Entry, test Test) (failed corpus.Entry, report string) {
	f.Helper()
	dir := corpusDir(f.Name())
	defer removeIfEmpty(missingFolders(dir))
	if os.MkdirAll(dir, 0o777) != nil {
		return failed, ""
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	for i := 0; i < mutantsASeed*len(seeds) && ctx.Err() == nil; i++ {
		mutant := seeds[i%len(seeds)].Mutant(random)
		path := filepath.Join(dir, mutant.FileName())
		if _, err := os.Lstat(path); err == nil { // it is the user's, and Go tests it anyway
			continue
		}
		err := os.WriteFile(path, mutant.File(), 0o666)
		if err == nil {
			if report = test(f.Context(), mutant.Dungeons()); report != "" {
				return mutant, report
			}
		}
		if errors.Join(err, os.Remove(path)) != nil {
			break
		}
	}
	return failed, ""
}

// missingFolders lists dir and its parents as far as they do not exist, innermost first.
func missingFolders(dir string) (missing []string) {
	for ; dir != "."; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, dir)
		}
	}
	return missing
}

func removeIfEmpty(folders []string) {
	for _, folder := range folders {
		_ = os.Remove(folder) // it refuses one that holds a failure
	}
}
