package bugs

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// The ids appear in saved results and in the output of score: add to them, never rename.
var catalogue = slices.Concat(outputBugs, stateBugs, moveBugs, searchBugs, capacityBugs, costBugs, readingBugs)

const copyTheText = `Print exactly "Escaped in x minute(s)." or "Trapped!", one line a dungeon.`

var outputBugs = []*Model{
	{"missing-period", Output, "It leaves out the final period.", copyTheText, quirks{escaped: "Escaped in %d minute(s)\n"}},
	{"missing-bang", Output, "It leaves out the exclamation mark.", copyTheText, quirks{trapped: "Trapped\n"}},
	{"minute-word", Output, `It prints "minute" for "minute(s)".`, copyTheText, quirks{escaped: "Escaped in %d minute.\n"}},
	{"singular-minute", Output, `It prints "1 minute" when the answer is 1.`, copyTheText, quirks{singular: true}},
	{"misspelt-trapped", Output, `It misspells "Trapped".`, copyTheText, quirks{trapped: "Traped!\n"}},
	{"lower-case", Output, `It prints "trapped" in lower case.`, copyTheText, quirks{trapped: "trapped!\n"}},
	{"no-newline", Output, "It prints no newline after an escape.", copyTheText, quirks{escaped: "Escaped in %d minute(s)."}},
	{"no-newline-trapped", Output, `It prints no newline after "Trapped!".`, copyTheText, quirks{trapped: "Trapped!"}},
	{"debug-print", Output, "It prints debugging lines among the answers.",
		"Remove them, or send them to standard error.", quirks{debug: true}},
}

var stateBugs = []*Model{
	{"stale-queue", State, "It keeps the cells left in the queue by an early exit.",
		"Empty the queue before each dungeon.", quirks{keepQueue: true}},
	{"stale-marks", State, "It keeps the visited marks of earlier dungeons.",
		"Clear the marks before each dungeon.", quirks{keepMarks: true}},
	{"stale-distance", State, "It starts from the distance that an earlier dungeon left in the cell of S.",
		"Reset the distances before each dungeon.", quirks{keepStartTime: true}},
	{"stale-flag", State, "It repeats the previous answer when it is trapped.",
		`Reset the answer and the "found" flag before each dungeon.`, quirks{keepFound: true}},
	{"stale-rock", State, "It keeps the rock of earlier dungeons.",
		"Store every cell, not only the rock, or clear the grid.", quirks{keepRock: true}},
	{"stale-border", State, "It walks out of a small dungeon into the cells of an earlier, larger one.",
		"Check the bounds, or fill the whole grid with rock before each dungeon.", quirks{trustBorder: true}},
	{"short-memset", State, "It clears the marks of the first seven levels only.",
		"Give memset the size in bytes: sizeof the whole array.", quirks{clearedLevels: 7}},
	{"first-only", State, "It answers only the first dungeon of a file.",
		`Loop until the line "0 0 0".`, quirks{firstOnly: true}},
}

const checkTheMoves = "List exactly six moves, each changing one coordinate by 1, and loop over all six."

var moveBugs = []*Model{
	missingMove(0, "no-up", "up to the next level"),
	missingMove(1, "no-down", "down to the previous level"),
	missingMove(2, "no-south", "south to the next row"),
	missingMove(3, "no-north", "north to the previous row"),
	missingMove(4, "no-east", "east to the next column"),
	missingMove(5, "no-west", "west to the previous column"),
	{"mistyped-move", Moves, "It has a move west that also changes the row.", checkTheMoves,
		quirks{moves: append(slices.Clone(geometry.Moves[:5]), dungeon.Point{Row: -1, Col: -1})}},
	{"flat-moves", Moves, "It never changes level.", checkTheMoves, quirks{moves: geometry.Moves[2:]}},
	{"diagonal-moves", Moves, "It moves diagonally within a level.", checkTheMoves,
		quirks{moves: neighbours(func(m dungeon.Point) bool { return m.Level == 0 || m.Row == 0 && m.Col == 0 })}},
	{"all-26-moves", Moves, "It moves to all 26 surrounding cells.", checkTheMoves,
		quirks{moves: neighbours(func(dungeon.Point) bool { return true })}},
	{"row-wrap", Moves, "It steps off the end of a row onto the start of the next.",
		"Check the column, not only the flat index.", quirks{wrap: wrapRows}},
	{"level-leak", Moves, "It steps off the last row of a level onto the first row of the next.",
		"Keep levels apart: check the row within its level.", quirks{wrap: wrapLevels}},
	{"flat-index", Moves, "It steps off the ends of rows and of levels, as in one long array.",
		"Check level, row and column, not only the flat index.",
		quirks{wrap: func(s dungeon.Size, p dungeon.Point) dungeon.Point { return wrapLevels(s, wrapRows(s, p)) }}},
	{"negative-index", Moves, "It takes index -1 for the far side of the grid.",
		"Check that each coordinate is at least 0.", quirks{wrap: wrapNegative}},
	{"swapped-rows-columns", Moves, "It checks rows against C and columns against R.",
		"Check each coordinate against its own side.", quirks{bounds: geometry.Symmetry(1 * geometry.Mirrors).Size}},
	{"swapped-levels-rows", Moves, "It checks levels against R and rows against L.",
		"Check each coordinate against its own side.", quirks{bounds: geometry.Symmetry(2 * geometry.Mirrors).Size}},
	{"swapped-levels-columns", Moves, "It checks levels against C and columns against L.",
		"Check each coordinate against its own side.", quirks{bounds: geometry.Symmetry(5 * geometry.Mirrors).Size}},
	{"skips-index-0", Moves, "It never enters the first level, row or column.",
		"Test coordinates with >= 0, not > 0.", quirks{firstIndex: 1}},
	{"skips-last-index", Moves, "It never enters the last level, row or column.",
		"With indices from 1, test with <= L, R and C.", quirks{bounds: func(s dungeon.Size) dungeon.Size {
			return dungeon.Size{Levels: s.Levels - 1, Rows: s.Rows - 1, Cols: s.Cols - 1}
		}}},
	{"exit-blocked", Moves, "It never enters E, or never notices that it has.",
		"Allow every cell that is not '#', not only '.'.", quirks{exitBlocked: true}},
	{"climbs-rock", Moves, "It ignores rock when it changes level.",
		"Apply the same test to all six moves.", quirks{climbsRock: true}},
}

const useBFS = "Search breadth first, with a first-in, first-out queue."

var searchBugs = []*Model{
	{"dfs", Search, "It searches depth first and reports the first route that it finds.", useBFS,
		quirks{stack: true, marking: markOnVisit}},
	{"stack-for-queue", Search, "It takes cells from the end of the queue at which it adds them.", useBFS, quirks{stack: true}},
	{"greedy", Search, "It always expands the cell that is nearest to E.", useBFS,
		quirks{priority: func(_, toExit int) int { return toExit }, marking: markOnVisit}},
	{"astar-overestimate", Search, "It runs A* with a heuristic that overestimates.",
		"Use the plain Manhattan distance, or no heuristic.",
		quirks{priority: func(minutes, toExit int) int { return minutes + 2*toExit }, marking: markOnVisit}},
	nudgedAStar("astar-tie-break", 16), nudgedAStar("astar-least-overestimate", 41),
	{"astar-no-requeue", Search, "It runs A*, but never improves a cell that is in the queue.",
		"Queue a cell again whenever a shorter way to it is found.",
		quirks{priority: func(minutes, toExit int) int { return minutes + toExit }}},
	{"one-too-many", Search, "It counts one minute too many.", "Start S at 0 minutes.", quirks{extraMinutes: 1}},
	{"one-too-few", Search, "It counts one minute too few.", "Count the move onto E.", quirks{extraMinutes: -1}},
	{"adjacent-exit", Search, "It is trapped when E is next to S.",
		`Keep "not found" apart from a distance of 0.`, quirks{oneIsZero: true}},
	{"count-per-cell", Search, "It adds a minute for every cell that it takes from the queue.",
		"Store the minutes with each cell, or count once a layer.", quirks{countPops: true}},
	{"shared-counter", Search, "It raises one counter for each neighbour that it queues.",
		"Queue minutes+1 and leave minutes unchanged.", quirks{shareCounter: true}},
	{"meet-early", Search, "It searches from both ends and stops as if they met at equal depths.",
		"Add the two stored distances, and one for the move between them.",
		quirks{meet: func(own int) int { return 2*own + 1 }}},
	{"meet-even", Search, "It searches from both ends and counts two minutes a round.",
		"Add the two stored distances, and one for the move between them.",
		quirks{meet: func(own int) int { return 2*own + 2 }}},
}

var capacityBugs = []*Model{
	linearQueue(1_000), linearQueue(10_000), linearQueue(26_000),
	ringQueue(100), ringQueue(1_000), ringQueue(4_096),
	smallInfinity(100), smallInfinity(1_000), smallInfinity(10_000),
	{"array-30", Capacity, "It indexes arrays of exactly 30 from 1.", "Make each side of the arrays at least 32.", quirks{arraySide: 30}},
	{"int8-distance", Capacity, "It keeps distances in a signed byte.", "Use int.",
		quirks{narrow: func(minutes int) int { return int(int8(minutes)) }}},
	{"uint8-distance", Capacity, "It keeps distances in an unsigned byte.", "Use int.",
		quirks{narrow: func(minutes int) int { return int(uint8(minutes)) }}},
	{"deep-recursion", Capacity, "It recurses once a minute, with room for 1000 calls.", "Use a loop and a queue.", quirks{callDepth: 1_000}},
}

const markWhenQueued = "Mark a cell in an array at the moment it is queued."

var costBugs = []*Model{
	{"mark-on-pop", Cost, "It marks a cell only when it leaves the queue, so each is queued many times.", markWhenQueued, quirks{marking: markOnPop}},
	{"no-marks", Cost, "It never marks cells as visited.", markWhenQueued, quirks{marking: markNever}},
	{"marks-in-list", Cost, "It looks up visited cells in a list.", markWhenQueued, quirks{marking: markInList}},
	{"dfs-relaxation", Cost, "It searches depth first and starts again wherever it finds a shorter way.", useBFS,
		quirks{stack: true, marking: markIfShorter}},
}

var readingBugs = []*Model{
	{"newline-as-cell", Reading, "It reads cells with %c or getchar and takes newlines for cells.",
		`Read with " %c", or a row at a time with %s.`, quirks{cellsByChar: true}},
	{"blank-line-as-row", Reading, "It takes the blank line after a level for a row.",
		"Read one more line after each level, or read words.", quirks{rowsByLine: true}},
	{"one-letter-a-row", Reading, "It misses E when S is in the same row.",
		`Look for S and for E separately, without "else".`, quirks{oneLetterARow: true}},
	{"stops-at-cube", Reading, "It takes any three equal sides for the end of the file.",
		"Stop only when they are all 0.", quirks{stopAtCube: true}},
	{"answers-the-zeros", Reading, `It answers "0 0 0" as if that were a dungeon.`,
		"Test for the zeros before searching.", quirks{answerTheZeros: true}},
}

func missingMove(move int, id, direction string) *Model {
	return &Model{id, Moves, "It never moves " + direction + ".", checkTheMoves,
		quirks{moves: slices.Delete(slices.Clone(geometry.Moves[:]), move, move+1)}}
}

// nudgedAStar overestimates by one part in so many. A cube of 30 can expose no less than one in 41.
func nudgedAStar(id string, parts int) *Model {
	return &Model{id, Search, fmt.Sprintf("It runs A* with the distance to E raised by one part in %d, to break ties.", parts),
		"Use the plain Manhattan distance, and compare it again only when two sums are equal.",
		quirks{priority: func(minutes, toExit int) int { return parts*(minutes+toExit) + toExit }, marking: markOnVisit}}
}

const sizeTheQueue = "Give the queue a slot for every cell (27,000), or let it grow."

func linearQueue(slots int) *Model {
	return &Model{fmt.Sprint("linear-queue-", slots), Capacity,
		fmt.Sprintf("It has room to queue only %d cells in all.", slots), sizeTheQueue, quirks{queueSlots: slots}}
}

func ringQueue(slots int) *Model {
	return &Model{fmt.Sprint("ring-queue-", slots), Capacity,
		fmt.Sprintf("It has a ring queue of only %d cells.", slots), sizeTheQueue, quirks{ringSlots: slots}}
}

func smallInfinity(infinity int) *Model {
	return &Model{fmt.Sprint("infinity-", infinity), Capacity, fmt.Sprintf(`It uses %d for "not reached".`, infinity),
		"Use -1, or a number above the count of cells.", quirks{infinity: infinity}}
}
