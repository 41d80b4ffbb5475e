// Package plan decides which files a solution is run on, and in what order.
package plan

import (
	_ "embed" // for the sample
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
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

//go:embed sample.in
var sampleText []byte

// Sample returns the example from the problem statement.
func Sample() *File {
	dungeons, err := dungeon.Parse(sampleText)
	if err != nil {
		panic(err)
	}
	return &File{Test: verdict.NewCertifiedTest(dungeons...), Name: "sample"}
}

// Fixed returns the files of a check, cheap and revealing ones first.
// maxSide is the judge's largest side, at least dungeon.JudgeSide.
func Fixed(seed uint64, maxSide int) []*File {
	files := slices.Concat([]*File{Sample(), tiniest()}, generate(opening, seed), everyTiny(),
		generate(slices.Concat(bulk, medium, costliest, large, overflow, aStar), seed))
	if maxSide > dungeon.JudgeSide {
		files = append(files, generate(beyondThirty(maxSide), seed)...)
	}
	return files
}

// JudgeSized returns the files of the fixed plan that could serve as a judge's tests.
// Packages number them by their place, so new ones go last.
func JudgeSized(seed uint64) []*File {
	return slices.Concat([]*File{Sample(), tiniest()}, generate(slices.Concat(opening, medium, large, costliest, overflow, aStar), seed))
}

// Singles returns the plan for a judge whose files hold one dungeon. Each dungeon costs
// a run, so it has a few of each kind instead of thousands.
func Singles(seed uint64) []*File {
	var files []*File
	for _, file := range slices.Concat([]*File{Sample()}, generate(singles, seed)) {
		for i, d := range file.Dungeons {
			single := &File{Test: verdict.NewTest(d), Name: file.Name}
			if i > 0 {
				single.Name = fmt.Sprint(file.Name, "-", i+1)
			}
			files = append(files, single)
		}
	}
	return files
}

func tiniest() *File {
	return &File{Test: verdict.NewTest(slices.Collect(gen.Exhaustive(3))...), Name: "tiniest", Command: "gen --exhaustive 3"}
}

// everyTiny has every dungeon of 4 to 7 cells, and the smallest that use all three axes.
func everyTiny() []*File {
	dungeons := slices.Collect(geometry.AllWithCells(4, 7))
	var files []*File
	for part := range slices.Chunk(slices.AppendSeq(dungeons, geometry.AllOf(geometry.Cube(2))), bulkDungeons) {
		files = append(files, &File{Test: verdict.NewTest(part...), Name: fmt.Sprint("every-tiny-", len(files)+1)})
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

// JudgeCells returns the most cells that a file may have for a verdict on its cost.
// Past 30 a side one full-size dungeon already takes much of a second, and no
// judge would ask for ten.
func JudgeCells(maxSide int) int {
	return max(FullSizeDungeons*geometry.Cube(dungeon.JudgeSide).Cells(), geometry.Cube(maxSide).Cells()*5/4)
}
