package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func eachFormat(t *testing.T, test func(t *testing.T, format Format, path func(stem string) string)) {
	for extension, format := range map[string]Format{".csv": CSV, ".html": HTML} {
		t.Run(extension, func(t *testing.T) {
			dir := t.TempDir()
			test(t, format, func(stem string) string { return filepath.Join(dir, stem+extension) })
		})
	}
}

func wantHolds(t *testing.T, path string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(read(path), part) {
			t.Errorf("%s lacks %q", path, part)
		}
	}
}

func TestAnUnfinishedRerunKeepsTheFinishedFile(t *testing.T) {
	eachFormat(t, func(t *testing.T, format Format, path func(string) string) {
		write(t, format, path("m"), wrong("ann.c"), wrong("bob.c"))
		finished := read(path("m"))
		for _, rerun := range []struct {
			stem      string
			solutions int
			cutShort  bool
		}{{"m.partial", 2, false}, {"m.partial-2", 1, true}} {
			var notes string
			sheet := open(t, format, path("m"), rerun.solutions, &notes)
			if rerun.cutShort {
				sheet.Interrupt()
			}
			sheet.Add(wrong("cy.c"))
			wantHolds(t, path(rerun.stem), "cy.c", "has not finished") // what a kill would leave
			if err := sheet.Close(); err != nil || read(path("m")) != finished || !strings.Contains(notes, path(rerun.stem)) {
				t.Errorf("%v: %v, %s", rerun, err, notes)
			}
			wantHolds(t, path(rerun.stem), "cy.c", fmt.Sprintf("interrupted, with 1 of %d solution", rerun.solutions))
		}
	})
}

func TestAWholeRunReplacesAPartialFileAndLeavesNoDraft(t *testing.T) {
	eachFormat(t, func(t *testing.T, format Format, path func(string) string) {
		sheet := open(t, format, path("m"), 2, new(string))
		sheet.Add(wrong("ann.c"))
		if err := sheet.Close(); err != nil {
			t.Fatal(err)
		}
		wantHolds(t, path("m"), "ann.c", "1 of 2 solutions")
		if _, err := csv.NewReader(strings.NewReader(read(path("m")))).ReadAll(); format.name == CSV.name && err != nil {
			t.Errorf("the notice spoils the table: %v", err)
		}
		notes := write(t, format, path("m"), wrong("ann.c"), wrong("bob.c"))
		if files, _ := os.ReadDir(filepath.Dir(path("m"))); len(files) != 1 || notes != "" || strings.Contains(read(path("m")), "this run") {
			t.Errorf("%v: %s", files, notes)
		}
	})
}

func TestRunsThatOverlapEachGetAWholeFile(t *testing.T) {
	for round := range 20 {
		dir := t.TempDir()
		path, sheets := filepath.Join(dir, "m.csv"), make([]*Sheet, 3)
		if round%2 == 0 {
			write(t, CSV, path, wrong("old.c"))
		}
		for i := range sheets {
			sheets[i] = open(t, CSV, path, 2, new(string))
		}
		errs := make([]error, len(sheets))
		var runs sync.WaitGroup
		for i, sheet := range sheets {
			runs.Go(func() {
				sheet.Add(wrong(fmt.Sprint("a", i)))
				sheet.Add(wrong(fmt.Sprint("b", i)))
				errs[i] = sheet.Close()
			})
		}
		runs.Wait()
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		distinct := map[string]bool{}
		for _, file := range files {
			distinct[read(file)] = true
			if err := CSV.kind().Check(file); err != nil || strings.Count(read(file), ",WA,") != 2 {
				t.Errorf("%v: %s", err, read(file))
			}
		}
		if err := errors.Join(errs...); err != nil || len(files) != len(sheets) || len(distinct) != len(sheets) {
			t.Fatalf("round %d: %v, %v", round, files, err)
		}
	}
}

func TestAFileWrittenWhileTheInputsWereReadIsKept(t *testing.T) {
	for written, kept := range map[time.Duration]bool{-time.Hour: false, -time.Second: true, time.Hour: false} {
		path, now := filepath.Join(t.TempDir(), "m.csv"), time.Now()
		write(t, CSV, path, wrong("other.c"))
		if err := os.Chtimes(path, now, now.Add(written)); err != nil {
			t.Fatal(err)
		}
		sheet, err := Open(CSV, path, 1, now.Add(-time.Minute), func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		sheet.Add(wrong("new.c"))
		if err := sheet.Close(); err != nil || strings.Contains(read(path), "other.c") != kept {
			t.Errorf("written %v from now: %v, %s", written, err, read(path))
		}
	}
}

func TestACheckThatWasCutShortReplacesNoPage(t *testing.T) {
	dir := t.TempDir()
	(&Pages{Dir: dir}).Add(wrong("ann.c"))
	finished := read(filepath.Join(dir, "ann.c.html"))
	pages := &Pages{Dir: dir, Note: func(string) {}}
	pages.Interrupt()
	for _, name := range []string{"ann.c", "bob.c"} {
		record := wrong(name)
		record.Detail = "new"
		pages.Add(record)
	}
	if wantHolds(t, filepath.Join(dir, "bob.c.html"), "\nnew<"); finished == "" || read(filepath.Join(dir, "ann.c.html")) != finished {
		t.Error("the finished page was replaced")
	}
}
