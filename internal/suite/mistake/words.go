package mistake

import "slices"

// words are what a tutor would say: what is wrong, and what to do. They are for
// beginners with little English, and name nothing that a program might lack.
type words struct{ wrong, remedy string }

const searchBreadthFirst = "search breadth first, with a queue"

var wordsOf = map[ID]words{
	OtherProblem:  {"it is written for another problem", "read the input and print the answer as this statement says"},
	BlankLine:     {"the blank line after each level is not read", "read one more line after each level"},
	NewlineAsCell: {"line ends are read as cells", "skip whitespace before each cell"},
	ExpectsCount:  {"it reads a count of dungeons, and the input has none", "read dungeons until the input ends"},
	HeaderOrder:   {"the sides are read in the wrong order", "read them in the statement's order"},
	OneDungeon:    {"only the first dungeon is answered", "put the work in a loop over the dungeons"},
	StopsEarly:    {"the program stops before the last dungeon", "leave the loop only at the end of the input"},
	MissesEnd:     {"the program does not stop at the end of the input", "test for the end right after reading the sides"},
	LeftoverCode:  {"more code runs after the last answer", "remove it"},
	MissedExit:    {"one of S and E is missed when they are in the same row", "look for each of them on its own"},

	UnsavedCoordinate: {"a coordinate of S or E is not saved", "save each coordinate when the cell is read"},

	Wording:     {"the answer is not in the statement's words", "copy them exactly"},
	OtherNumber: {"a number beside the answer is wrong", "check where each number of the line comes from, and their order"},
	Whitespace:  {"the spaces or line ends of the answer are wrong", "print each answer on one line of its own"},
	DebugOutput: {"it prints more than the answers", "remove the debugging output"},
	NoOutput:    {"the program prints nothing", "print one answer for each dungeon"},
	ExtraAnswer: {"one dungeon gets two answers", "stop as soon as the answer is printed"},

	DepthFirst: {"the search goes depth first, so its route is not always the shortest", searchBreadthFirst},
	EveryRoute: {"the search tries every route, and there are too many", searchBreadthFirst},
	Rescans:    {"it goes over the whole grid again and again, which is too slow", searchBreadthFirst},

	Moves:       {"the moves are wrong", "make one move to each neighbour, and no other"},
	Bounds:      {"the search can step outside the grid", "test each coordinate against both its bounds"},
	LateBounds:  {"a cell is read before its bounds are tested", "test the bounds first"},
	TightBounds: {"the edge of the grid is left out", "look for a bound that is off by one"},
	WrongSide:   {"a coordinate is compared with the wrong side", "compare each with its own side"},
	RowsJoined:  {"a move can leave the grid at one edge and come back at another", "test each coordinate on its own"},
	Coordinate:  {"a coordinate is mistyped", "use the same coordinates, in the same order, everywhere"},
	RockTest:    {"the search walks through rock", "test each new cell for rock"},
	ExitBlocked: {"the search never reaches the exit", "let it enter every cell that is not rock"},

	StackForQueue: {"the newest cell is searched first, so the route is not the shortest", "take the oldest cell first"},
	SearchOrder:   {"the route that it finds is not the shortest", "search the nearest cells first"},
	Overestimate:  {"the estimate of the distance to the exit is too high", "use the plain Manhattan distance"},
	NoRequeue:     {"a cell in the queue is never improved", "queue it again when a shorter way to it is found"},
	Meeting:       {"the two searches are added up wrongly where they meet", "add both distances, and 1 for the move between them"},
	PastExit:      {"the search goes on after the exit and overwrites the answer", "stop at the first arrival"},
	SameCell:      {"it fails when the start is the exit", "answer that case before the search"},
	Count:         {"the moves are counted wrongly", "start at 0, and add 1 for each move"},
	CountsCells:   {"the counter counts cells, not moves", "keep each cell's own distance"},
	TrappedAnswer: {"a number is given when there is no way out", "give a distance only if the exit was reached"},
	Marks:         {"visited cells are not marked or tested rightly", "mark each cell when it is first reached, and skip marked cells"},
	LateMark:      {"cells are marked too late, so each is searched many times", "mark a cell when it enters the queue"},
	SharedRows:    {"the rows or levels of an array are all the same object", "make a new one for each"},

	StaleQueue:   {"the queue is not emptied between dungeons", "empty it before each search"},
	StaleMarks:   {"the marks of the last dungeon are not cleared", "clear them before each search"},
	StaleGrid:    {"cells of the last dungeon stay in the grid", "store every cell, or clear the grid"},
	StaleAnswer:  {"the answer of the last dungeon is kept", "reset it before each search"},
	StaleState:   {"something of the last dungeon is not reset", "reset every variable before each search, and check the bounds tests"},
	PartialReset: {"only a part of an array is cleared", "clear all of it"},

	SmallQueue:    {"the queue is too small", "give it room for every cell"},
	SmallArray:    {"an array is too small", "give it room for the largest dungeon"},
	SmallInfinity: {`the number for "not reached" can be a real distance`, "use one above the count of cells"},
	SmallNumber:   {"a limit is too small for large dungeons", "raise it"},
	NarrowType:    {"the type is too small for a long distance", "use a wider one"},
	DeepRecursion: {"the recursion goes too deep", "use a loop and a queue"},
	MarksInList:   {"visited cells are looked up in a list, which is too slow", "keep them in a set or an array"},
	SlowQueue:     {"each step goes over the whole queue, which is too slow", "use a plain first-in, first-out queue"},
	SlowStep:      {"each step takes longer than the one before", "do not copy or search a growing list at each step"},
	SlowSetup:     {"too much time or memory is used before the search", "prepare only what the dungeon needs"},
	EndlessLoop:   {"a loop never ends", "check its counter and its condition"},

	WrongOperator:      {"this operator is wrong", "change it"},
	WrongValue:         {"this value is wrong", "change it"},
	WrongName:          {"the wrong variable is used here", "change it"},
	WrongJump:          {"the loop is left at the wrong time", "change the jump"},
	MissingStatement:   {"a statement is missing here", "add it"},
	SurplusStatement:   {"this statement should not be here", "remove it"},
	MisplacedStatement: {"this statement is in the wrong place", "move it"},
	MissingTest:        {"a test is missing here", "add it"},
	WrongTest:          {"this test is wrong", "change it"},

	Crash:     {"the program crashes", "find out which value is wrong there"},
	BadAccess: {"the program uses memory that it should not", "check each index and pointer there"},
	Unknown:   {"the cause was not found", "take a failing input, and follow your code step by step"},
}

// Wrong says what is wrong, as a sentence without its capital and its full stop.
func (id ID) Wrong() string { return wordsOf[id].wrong }

// Remedy says what to do about it, where no edit is known.
func (id ID) Remedy() string { return wordsOf[id].remedy }

// IsSymptom reports whether the ID tells how a program fails, and not why.
func (id ID) IsSymptom() bool { return id == Crash || id == BadAccess || id == Unknown }

// IsSlip reports whether the ID tells what an edit changes, and nothing of what that means for the search.
func (id ID) IsSlip() bool {
	return slices.Contains([]ID{
		WrongOperator, WrongValue, WrongName, WrongJump, WrongTest,
		MissingStatement, SurplusStatement, MisplacedStatement, MissingTest,
	}, id)
}

// IsInBreadthFirstSearch reports whether the mistake is one in how such a search orders its cells, counts or stops.
func (id ID) IsInBreadthFirstSearch() bool {
	return slices.Contains([]ID{StackForQueue, SearchOrder, PastExit, CountsCells, LateMark}, id)
}

// NeedsRewrite reports whether the algorithm itself is wrong.
func (id ID) NeedsRewrite() bool { return id.Remedy() == searchBreadthFirst }
