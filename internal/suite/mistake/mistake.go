// Package mistake is the one list of what people get wrong. A bug model makes a mistake,
// a probe finds one and an edit undoes one, and a report tells it in the words given here.
package mistake

// An ID names a mistake. It appears in saved results: add to the list, never rename.
type ID string

// Reading the input.
const (
	OtherProblem  ID = "other-problem"
	BlankLine     ID = "blank-line"
	NewlineAsCell ID = "newline-as-cell"
	ExpectsCount  ID = "expects-a-count"
	HeaderOrder   ID = "header-order"
	OneDungeon    ID = "one-dungeon"
	StopsEarly    ID = "stops-early"
	MissesEnd     ID = "misses-the-end"
	LeftoverCode  ID = "leftover-code"
	MissedExit    ID = "missed-exit"
	// UnsavedCoordinate is that of a program which takes S or E to be on the level that the sample has it on.
	UnsavedCoordinate ID = "unsaved-coordinate"
)

// Printing the answers.
const (
	Wording     ID = "wording"
	OtherNumber ID = "other-number"
	Whitespace  ID = "whitespace"
	DebugOutput ID = "debug-output"
	NoOutput    ID = "no-output"
	ExtraAnswer ID = "extra-answer"
)

// The choice of an algorithm, which no small edit mends.
const (
	DepthFirst ID = "depth-first"
	EveryRoute ID = "every-route"
	Rescans    ID = "rescans"
)

// Moves and bounds.
const (
	Moves       ID = "moves"
	Bounds      ID = "bounds"
	LateBounds  ID = "late-bounds"
	TightBounds ID = "tight-bounds"
	WrongSide   ID = "wrong-side"
	RowsJoined  ID = "rows-joined"
	Coordinate  ID = "coordinate"
	RockTest    ID = "rock-test"
	ExitBlocked ID = "exit-blocked"
)

// The search.
const (
	StackForQueue ID = "stack-for-queue"
	SearchOrder   ID = "search-order"
	Overestimate  ID = "overestimate"
	NoRequeue     ID = "no-requeue"
	Meeting       ID = "meeting"
	PastExit      ID = "past-exit"
	SameCell      ID = "same-cell"
	Count         ID = "count"
	CountsCells   ID = "counts-cells"
	TrappedAnswer ID = "trapped-answer"
	Marks         ID = "marks"
	LateMark      ID = "late-mark"
	SharedRows    ID = "shared-rows"
)

// What one dungeon leaves for the next.
const (
	StaleQueue   ID = "stale-queue"
	StaleMarks   ID = "stale-marks"
	StaleGrid    ID = "stale-grid"
	StaleAnswer  ID = "stale-answer"
	StaleState   ID = "stale-state"
	PartialReset ID = "partial-reset"
)

// Room and time.
const (
	SmallQueue    ID = "small-queue"
	SmallArray    ID = "small-array"
	SmallInfinity ID = "small-infinity"
	SmallNumber   ID = "small-number"
	NarrowType    ID = "narrow-type"
	DeepRecursion ID = "deep-recursion"
	MarksInList   ID = "marks-in-list"
	SlowQueue     ID = "slow-queue"
	SlowStep      ID = "slow-step"
	SlowSetup     ID = "slow-setup"
	EndlessLoop   ID = "endless-loop"
)

// Slips that say what an edit changes, and nothing of what that means for the search.
const (
	WrongOperator      ID = "wrong-operator"
	WrongValue         ID = "wrong-value"
	WrongName          ID = "wrong-name"
	WrongJump          ID = "wrong-jump"
	MissingStatement   ID = "missing-statement"
	SurplusStatement   ID = "surplus-statement"
	MisplacedStatement ID = "misplaced-statement"
	MissingTest        ID = "missing-test"
	WrongTest          ID = "wrong-test"
)

// Symptoms, which are told only where no cause is known.
const (
	Crash     ID = "crash"
	BadAccess ID = "bad-access"
	Unknown   ID = "unknown"
)
