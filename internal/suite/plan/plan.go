// Package plan decides which files a solution is run on, and in what order.
package plan

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// What a judge's file could hold. A failure on more than this is never a verdict.
const (
	// JudgeDungeons bounds the dungeons in a file.
	JudgeDungeons = 100
	// FullSizeDungeons bounds a file's cells, in dungeons of the largest size.
	FullSizeDungeons = 10
)

// bulkDungeons fill one file of tiny dungeons: starting a JVM costs as much as thousands of them.
const bulkDungeons = 2600

// A File is one run's input.
type File struct {
	*verdict.Test
	Name string
	// Command is the gen command that prints the file, if there is one.
	Command string
	// Own marks a test of the user's, of which nothing may be left out.
	Own bool
}

// Sample returns the example from the statement of Dungeon Master.
func Sample() *File { return SampleOf(problem.Default()) }

// SampleOf returns the example from a problem's statement. For a problem that gives none it makes one:
// a maze with a route, and then one without if the file may have that.
func SampleOf(p *problem.Problem) *File {
	mazes := p.Sample
	if mazes == nil {
		opts := gen.Options{Families: []string{"loops"}, Size: p.Smallest().Size()}
		if roomy, legal := p.Holding(dungeon.Size{Levels: min(3, p.Most.Levels), Rows: min(5, p.Most.Rows), Cols: min(7, p.Most.Cols)}); legal {
			opts.Size = roomy
		}
		mazes = problem.Mazes(p.Connect(generate.Take(p, 1, opts, 1)[0]))
		if opts.Families = []string{"trapped"}; !p.OneCase() && !p.Reachable {
			mazes = append(mazes, generate.Take(p, 1, opts, 1)[0])
		}
	}
	return &File{Test: verdict.CertifiedTestOf(p, mazes...), Name: "sample"}
}

// For returns the files of a check, cheap and revealing ones first.
func For(p *problem.Problem, seed uint64) []*File {
	if !isDungeonMaster(p) {
		return familyPlan(p, seed)
	}
	files := slices.Concat([]*File{SampleOf(p), tiniest(p)}, build(p, opening, seed, bulkDungeons), everyTiny(p),
		build(p, slices.Concat(bulk, medium, costliest, large, overflow, aStar), seed, bulkDungeons))
	if side := p.Most.LongestSide(); side > dungeon.JudgeSide {
		files = append(files, build(p, beyondThirty(side), seed, bulkDungeons)...)
	}
	return files
}

// Fixed is [For] Dungeon Master, with a largest side of at least dungeon.JudgeSide.
func Fixed(seed uint64, maxSide int) []*File {
	return For(problem.Default().WithMaxSide(maxSide), seed)
}

// isDungeonMaster reports whether the problem can take the plan that is tuned for that one.
func isDungeonMaster(p *problem.Problem) bool {
	return p.HasStandardInput() && p.AllowsAnyDungeon() && p.Most.Levels >= dungeon.JudgeSide && p.MaxCases == problem.Unlimited
}

// JudgeSized is [JudgeSizedFor] Dungeon Master.
func JudgeSized(seed uint64) []*File { return JudgeSizedFor(problem.Default(), seed) }

// JudgeSizedFor returns the files of the plan that could serve as a judge's tests.
// Packages number them by their place, so new ones go last.
func JudgeSizedFor(p *problem.Problem, seed uint64) []*File {
	if !isDungeonMaster(p) {
		return familyPlan(p, seed)
	}
	return slices.Concat([]*File{SampleOf(p), tiniest(p)}, build(p, slices.Concat(opening, medium, large, costliest, overflow, aStar), seed, bulkDungeons))
}

func tiniest(p *problem.Problem) *File {
	return &File{Test: verdict.TestOf(p, slices.Collect(gen.Exhaustive(3))...), Name: "tiniest", Command: "gen --exhaustive 3"}
}

// everyTiny has every dungeon of 4 to 7 cells, and the smallest that use all three axes.
func everyTiny(p *problem.Problem) []*File {
	dungeons := slices.Collect(geometry.AllWithCells(4, 7))
	var files []*File
	for part := range slices.Chunk(slices.AppendSeq(dungeons, geometry.AllOf(geometry.Cube(2))), bulkDungeons) {
		files = append(files, &File{Test: verdict.TestOf(p, part...), Name: fmt.Sprint("every-tiny-", len(files)+1)})
	}
	return files
}

// Split cuts a file into runs of at most the given numbers of dungeons and cells.
// A dungeon with more cells than that stands alone.
func Split(file []*dungeon.Dungeon, maxDungeons, maxCells int) [][]*dungeon.Dungeon {
	var parts [][]*dungeon.Dungeon
	for len(file) > 0 {
		count, cells := 1, file[0].Size().Cells()
		for ; count < min(len(file), maxDungeons); count++ {
			if cells += file[count].Size().Cells(); cells > maxCells {
				break
			}
		}
		parts, file = append(parts, file[:count:count]), file[count:]
	}
	return parts
}

// CellsOf returns the most cells that a file may have for a verdict on its cost.
func CellsOf(p *problem.Problem) int { return cellsFor(p.Most) }

// cellsFor allows ten full-size dungeons. Past 30x30x30 one already takes much of a second,
// and no judge would ask for ten.
func cellsFor(full dungeon.Size) int {
	return max(FullSizeDungeons*geometry.Cube(dungeon.JudgeSide).Cells(), full.Cells()*5/4)
}
