package bugs

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// The ids appear in saved results and in the output of score: add to them, never rename.
var catalogue = slices.Concat(outputBugs, stateBugs, moveBugs, searchBugs, capacityBugs, costBugs, readingBugs)

// ofLevels are the models that make no sense in a flat maze, or are there the same as another.
var ofLevels = []string{
	"short-memset", "no-up", "no-down", "flat-moves", "all-26-moves", "level-leak", "flat-index", "swapped-levels-rows", "swapped-levels-columns", "climbs-rock",
}

var outputBugs = []*Model{
	{"missing-period", Output, "It leaves out the final period.", mistake.Wording, quirks{escaped: "Escaped in %d minute(s)\n"}},
	{"missing-bang", Output, "It leaves out the exclamation mark.", mistake.Wording, quirks{trapped: "Trapped\n"}},
	{"minute-word", Output, `It prints "minute" for "minute(s)".`, mistake.Wording, quirks{escaped: "Escaped in %d minute.\n"}},
	{"singular-minute", Output, `It prints "1 minute" when the answer is 1.`, mistake.Wording, quirks{singular: true}},
	{"misspelt-trapped", Output, `It misspells "Trapped".`, mistake.Wording, quirks{trapped: "Traped!\n"}},
	{"lower-case", Output, `It prints "trapped" in lower case.`, mistake.Wording, quirks{trapped: "trapped!\n"}},
	{"no-newline", Output, "It prints no newline after an escape.", mistake.Whitespace, quirks{escaped: "Escaped in %d minute(s)."}},
	{"no-newline-trapped", Output, `It prints no newline after "Trapped!".`, mistake.Whitespace, quirks{trapped: "Trapped!"}},
	{"debug-print", Output, "It prints debugging lines among the answers.", mistake.DebugOutput, quirks{debug: true}},
}

var stateBugs = []*Model{
	{"stale-queue", State, "It keeps the cells left in the queue by an early exit.", mistake.StaleQueue, quirks{keepQueue: true}},
	{"stale-marks", State, "It keeps the visited marks of earlier dungeons.", mistake.StaleMarks, quirks{keepMarks: true}},
	{"stale-distance", State, "It starts from the distance that an earlier dungeon left in the cell of S.", mistake.StaleMarks, quirks{keepStartTime: true}},
	{"stale-flag", State, "It repeats the previous answer when it is trapped.", mistake.StaleAnswer, quirks{keepFound: true}},
	{"stale-rock", State, "It keeps the rock of earlier dungeons.", mistake.StaleGrid, quirks{keepRock: true}},
	{"stale-border", State, "It walks out of a small dungeon into the cells of an earlier, larger one.", mistake.Bounds, quirks{trustBorder: true}},
	{"short-memset", State, "It clears the marks of the first seven levels only.", mistake.PartialReset, quirks{clearedLevels: 7}},
	{"first-only", State, "It answers only the first dungeon of a file.", mistake.OneDungeon, quirks{firstOnly: true}},
}

var moveBugs = []*Model{
	missingMove(0, "no-up", "up to the next level"),
	missingMove(1, "no-down", "down to the previous level"),
	missingMove(2, "no-south", "south to the next row"),
	missingMove(3, "no-north", "north to the previous row"),
	missingMove(4, "no-east", "east to the next column"),
	missingMove(5, "no-west", "west to the previous column"),
	{"mistyped-move", Moves, "It has a move west that also changes the row.", mistake.Moves,
		quirks{moves: append(slices.Clone(geometry.Moves[:5]), dungeon.Point{Row: -1, Col: -1})}},
	{"flat-moves", Moves, "It never changes level.", mistake.Moves, quirks{moves: geometry.Moves[2:]}},
	{"diagonal-moves", Moves, "It moves diagonally within a level.", mistake.Moves,
		quirks{moves: neighbours(func(m dungeon.Point) bool { return m.Level == 0 || m.Row == 0 && m.Col == 0 })}},
	{"all-26-moves", Moves, "It moves to all 26 surrounding cells.", mistake.Moves,
		quirks{moves: neighbours(func(dungeon.Point) bool { return true })}},
	{"row-wrap", Moves, "It steps off the end of a row onto the start of the next.", mistake.RowsJoined, quirks{wrap: wrapRows}},
	{"level-leak", Moves, "It steps off the last row of a level onto the first row of the next.", mistake.RowsJoined, quirks{wrap: wrapLevels}},
	{"flat-index", Moves, "It steps off the ends of rows and of levels, as in one long array.", mistake.RowsJoined,
		quirks{wrap: func(s dungeon.Size, p dungeon.Point) dungeon.Point { return wrapLevels(s, wrapRows(s, p)) }}},
	{"negative-index", Moves, "It takes index -1 for the far side of the grid.", mistake.Bounds, quirks{wrap: wrapNegative}},
	{"swapped-rows-columns", Moves, "It checks rows and columns against each other's bound.", mistake.WrongSide, quirks{bounds: geometry.Symmetry(1 * geometry.Mirrors).Size}},
	{"swapped-levels-rows", Moves, "It checks levels and rows against each other's bound.", mistake.WrongSide, quirks{bounds: geometry.Symmetry(2 * geometry.Mirrors).Size}},
	{"swapped-levels-columns", Moves, "It checks levels and columns against each other's bound.", mistake.WrongSide, quirks{bounds: geometry.Symmetry(5 * geometry.Mirrors).Size}},
	{"skips-index-0", Moves, "It never enters the first level, row or column.", mistake.TightBounds, quirks{firstIndex: 1}},
	{"skips-last-index", Moves, "It never enters the last level, row or column.", mistake.TightBounds, quirks{bounds: func(s dungeon.Size) dungeon.Size {
		return dungeon.Size{Levels: s.Levels - 1, Rows: s.Rows - 1, Cols: s.Cols - 1}
	}}},
	{"exit-blocked", Moves, "It never enters E, or never notices that it has.", mistake.ExitBlocked, quirks{exitBlocked: true}},
	{"climbs-rock", Moves, "It ignores rock when it changes level.", mistake.RockTest, quirks{climbsRock: true}},
}

var searchBugs = []*Model{
	{"dfs", Search, "It searches depth first and reports the first route that it finds.", mistake.SearchOrder,
		quirks{stack: true, marking: markOnVisit}},
	{"stack-for-queue", Search, "It takes cells from the end of the queue at which it adds them.", mistake.StackForQueue, quirks{stack: true}},
	{"greedy", Search, "It always expands the cell that is nearest to E.", mistake.SearchOrder,
		quirks{priority: func(_, toExit int) int { return toExit }, marking: markOnVisit}},
	{"astar-overestimate", Search, "It runs A* with a heuristic that overestimates.", mistake.Overestimate,
		quirks{priority: func(minutes, toExit int) int { return minutes + 2*toExit }, marking: markOnVisit}},
	nudgedAStar("astar-tie-break", 16), nudgedAStar("astar-least-overestimate", 41),
	{"astar-no-requeue", Search, "It runs A*, but never improves a cell that is in the queue.", mistake.NoRequeue,
		quirks{priority: func(minutes, toExit int) int { return minutes + toExit }}},
	{"one-too-many", Search, "It counts one minute too many.", mistake.Count, quirks{extraMinutes: 1}},
	{"one-too-few", Search, "It counts one minute too few.", mistake.Count, quirks{extraMinutes: -1}},
	{"adjacent-exit", Search, "It is trapped when E is next to S.", mistake.Count, quirks{oneIsZero: true}},
	{"count-per-cell", Search, "It adds a minute for every cell that it takes from the queue.", mistake.CountsCells, quirks{countPops: true}},
	{"shared-counter", Search, "It raises one counter for each neighbour that it queues.", mistake.CountsCells, quirks{shareCounter: true}},
	{"meet-early", Search, "It searches from both ends and stops as if they met at equal depths.", mistake.Meeting,
		quirks{meet: func(own int) int { return 2*own + 1 }}},
	{"meet-even", Search, "It searches from both ends and counts two minutes a round.", mistake.Meeting,
		quirks{meet: func(own int) int { return 2*own + 2 }}},
}

var capacityBugs = []*Model{
	linearQueue(1_000), linearQueue(10_000), linearQueue(26_000),
	ringQueue(100), ringQueue(1_000), ringQueue(4_096),
	smallInfinity(100), smallInfinity(1_000), smallInfinity(10_000),
	{"array-30", Capacity, "It indexes arrays of exactly 30 from 1.", mistake.SmallArray, quirks{arraySide: 30}},
	{"int8-distance", Capacity, "It keeps distances in a signed byte.", mistake.NarrowType,
		quirks{narrow: func(minutes int) int { return int(int8(minutes)) }}},
	{"uint8-distance", Capacity, "It keeps distances in an unsigned byte.", mistake.NarrowType,
		quirks{narrow: func(minutes int) int { return int(uint8(minutes)) }}},
	{"deep-recursion", Capacity, "It recurses once a minute, with room for 1000 calls.", mistake.DeepRecursion, quirks{callDepth: 1_000}},
}

var costBugs = []*Model{
	{"mark-on-pop", Cost, "It marks a cell only when it leaves the queue, so each is queued many times.", mistake.LateMark, quirks{marking: markOnPop}},
	{"no-marks", Cost, "It never marks cells as visited.", mistake.Marks, quirks{marking: markNever}},
	{"marks-in-list", Cost, "It looks up visited cells in a list.", mistake.MarksInList, quirks{marking: markInList}},
	{"dfs-relaxation", Cost, "It searches depth first and starts again wherever it finds a shorter way.", mistake.EveryRoute,
		quirks{stack: true, marking: markIfShorter}},
}

var readingBugs = []*Model{
	{"newline-as-cell", Reading, "It reads cells with %c or getchar and takes newlines for cells.", mistake.NewlineAsCell, quirks{cellsByChar: true}},
	{"blank-line-as-row", Reading, "It takes the blank line after a level for a row.", mistake.BlankLine, quirks{rowsByLine: true}},
	{"one-letter-a-row", Reading, "It misses E when S is in the same row.", mistake.MissedExit, quirks{oneLetterARow: true}},
	{"stops-at-cube", Reading, "It takes any three equal sides for the end of the file.", mistake.StopsEarly, quirks{stopAtCube: true}},
	{"answers-the-zeros", Reading, `It answers "0 0 0" as if that were a dungeon.`, mistake.MissesEnd, quirks{answerTheZeros: true}},
}

func missingMove(move int, id, direction string) *Model {
	return &Model{id, Moves, "It never moves " + direction + ".", mistake.Moves,
		quirks{moves: slices.Delete(slices.Clone(geometry.Moves[:]), move, move+1)}}
}

// nudgedAStar overestimates by one part in so many. A cube of 30 can expose no less than one in 41.
func nudgedAStar(id string, parts int) *Model {
	return &Model{id, Search, fmt.Sprintf("It runs A* with the distance to E raised by one part in %d, to break ties.", parts), mistake.Overestimate,
		quirks{priority: func(minutes, toExit int) int { return parts*(minutes+toExit) + toExit }, marking: markOnVisit}}
}

func linearQueue(slots int) *Model {
	return &Model{fmt.Sprint("linear-queue-", slots), Capacity,
		fmt.Sprintf("It has room to queue only %d cells in all.", slots), mistake.SmallQueue, quirks{queueSlots: slots}}
}

func ringQueue(slots int) *Model {
	return &Model{fmt.Sprint("ring-queue-", slots), Capacity,
		fmt.Sprintf("It has a ring queue of only %d cells.", slots), mistake.SmallQueue, quirks{ringSlots: slots}}
}

func smallInfinity(infinity int) *Model {
	return &Model{fmt.Sprint("infinity-", infinity), Capacity, fmt.Sprintf(`It uses %d for "not reached".`, infinity), mistake.SmallInfinity, quirks{infinity: infinity}}
}
