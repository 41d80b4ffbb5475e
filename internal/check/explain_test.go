package check

import (
	"regexp"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// evidenceOf has a line for each cause, and one for each fact about undefined behaviour.
func evidenceOf(record *result.Record) (lines string) {
	for _, note := range record.Diagnoses {
		if note.Cause != "" {
			lines += note.ID + ": " + note.Text + "\n"
		} else if note.ID == "undefined-behaviour" {
			lines += "fact: " + note.Text + "\n"
		}
	}
	return lines
}

func TestRealProgramsGetTheirTrueCauseWithoutAFix(t *testing.T) {
	const swapped = `swapped-rows-columns: it limits rows by C and columns by R.*\n`
	smallQueue, oneTooFar := []string{"SLOTS 30000", "SLOTS 1000"}, []string{"z >= L", "z > L"}
	for name, c := range map[string]struct {
		file             string
		slips            []string
		faults, evidence string
		luogu, quick     bool
	}{
		"two faults": {
			file: inC, slips: slices.Concat(swappedSides, staleQueue), quick: true,
			faults: "wrong-side[] stale-queue[]", evidence: swapped + `stale-queue: .*cells still waiting.*\n`,
		},
		"a count": {
			file: inC, slips: []string{"while (scanf", `scanf("%d", &L); while (scanf`}, quick: true,
			faults: "expects-a-count[]", evidence: `expects-a-count: .*\n`,
		},
		"one dungeon": {file: inC, slips: oneDungeon, faults: "one-dungeon[]", evidence: `first-only: .*\n`},
		"the header":  {file: inC, slips: []string{"&L, &R, &C", "&C, &R, &L"}, faults: "header-order[]", evidence: `header-order: .* C R L, not L R C\n`},
		"one level too far": {
			file: inC, slips: oneTooFar, faults: "bounds[]", evidence: `out-of-grid: it walks outside the grid, past the last level:.*\n`,
		},
		"no lower bounds": {
			file: inC, slips: []string{"z < 0 || y < 0 || x < 0 || ", ""},
			faults: "bounds[]", evidence: `out-of-grid: .*before the first row and before the first column.*\n.*index -\d+ .* at a.c:19.*\n`,
		},
		"a small queue": {
			file: inC, slips: smallQueue,
			faults: "small-queue[21]", evidence: `searched-threshold: .*\nundefined-behaviour: index 1000 out of bounds .*\[1000\]' at a.c:21,.*\n`,
		},
		"a small ring": {
			file: inC, slips: []string{"SLOTS 30000", "SLOTS 8192", "[head++]", "[head++ % SLOTS]", "[tail++] = (", "[tail++ % SLOTS] = ("},
			faults: "small-queue[]", evidence: `layer-threshold: .* has 8,\d+ cells, .*\n`,
		},
		"twenty answers": {
			file: inC, slips: keepsAnswers(20), faults: "bad-access[34]", evidence: `stale-state: .*\nundefined-behaviour: index 20 .* at a.c:34,.*\n`,
		},
		"a harmless index -1 does not hide the overflow": {
			file: inC, slips: slices.Concat(smallQueue, earlyRead),
			faults: "small-queue[21]", evidence: `searched-threshold: .*\nundefined-behaviour: .* at a.c:21,.*\n`,
		},
		"harmless undefined behaviour is no cause": {
			file: inC, slips: slices.Concat(earlyRead, oneTooFar), faults: "bounds[]", evidence: `out-of-grid: .*\nfact: .*may not be the cause: index -1 .*:18\n`,
		},
		"one dungeon a file": {
			file: inC, slips: slices.Concat(oneDungeon, []string{"1, -1, 0, 0}, dx", "1, -1, 0, 1}, dx"}), luogu: true,
			faults: "moves[]", evidence: `mistyped-move: it never moves west \(column -1\), but it does go \(row \+1, column -1\) in one step\n`,
		},
		"walks on the line end": {
			file: inPython, slips: []string{".strip()", "", "x < C", "x < len(grid[0][0])"},
			faults: "bounds[]", evidence: `out-of-grid: it walks outside the grid, past the last column:.*\n`,
		},
		"one blank line, and the words": {
			file: inPython, slips: []string{"        read()\n", "    read()\n", "(s).", "(s)"},
			faults: "blank-line[] wording[19]", evidence: `blank-line-as-row: .* between levels are taken out\ncrash-line: .*\n`,
		},
		"the last arrival": {
			file: inPython, slips: []string{"% t\n            break", "% t\n            continue", "seen.add((z, y, x))", `seen.add((z, y, x) if grid[z][y][x] != "E" else 0)`},
			faults: "past-exit[]", evidence: `answer-overwritten: .*later arrival at E.*\n`,
		},
		"the depth when trapped": {
			file: inPython, slips: []string{"if grid[l][r][c] == \"E\":", "if t > 0:", "% t\n", "% t\n        if grid[l][r][c] == \"E\":\n"},
			faults: "trapped-answer[]", evidence: `depth-when-trapped: .*\n`,
		},
		"a traceback gives the line": {
			file: inPython, slips: []string{"y < R and", "y <= R and"},
			faults: "bounds[22]", evidence: `off-the-edge: it crashes .* when they lie against the last row,.*\ncrash-line: it stops with IndexError at a.py:22\n`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); !c.quick {
				testenv.SkipUnlessThorough(t)
			}
			checker, s := slipped(t, c.file, c.slips...)
			if c.file == inPython { // it is right once its faults are stepped around, and the large files would take long
				checker.Files = func() []*plan.File {
					return slices.DeleteFunc(slices.Clone(planOfSeedOne()), func(file *plan.File) bool { return file.Cells() > 10_000 })
				}
			}
			if c.luogu {
				checker.Site = judge.Sites[slices.IndexFunc(judge.Sites, func(site judge.Site) bool { return site.Name == "luogu" })]
				checker.Files = func() []*plan.File { return checker.Site.Plan(1) }
			}
			record := checker.Check(t.Context(), s, quiet)
			if faultsOf(record) != c.faults || !regexp.MustCompile(`^`+c.evidence+`$`).MatchString(evidenceOf(record)) || hasNote(record.Warnings, "probe-failed") {
				t.Errorf("got %s %s\n%swant %s\n%s", faultsOf(record), record.Error, evidenceOf(record), c.faults, c.evidence)
			}
		})
	}
}
