package edit

// The costs of slips: the commoner, the cheaper.
const (
	evident   = 0.4 // wrong on its face, as a misspelt answer is
	telltale  = 0.8 // seldom right, as a stack or a debugging print is
	plain     = 1.0 // a token for its usual twin
	lookalike = 1.3 // a name for a similar one
	forgotten = 1.7 // a line left out of its usual place
	uncommon  = 2.0
	rare      = 2.3
	remote    = 2.7
)

// What is added to a cost, or taken off it.
const (
	tieBreak   = 0.05
	slightly   = 0.1
	somewhat   = 0.3
	lessLikely = 0.6
	hiding     = 1.6 // for an edit that may only hide or postpone the fault
	elsewhere  = 2.5 // for a statement away from its usual place
	unlikely   = 4.0 // for enlarging what the counterexample is too small to fill

	onNamedLine = 0.2
	// A suspected mistake costs half as much, but gains at most this.
	mostSuspicion = 1.0
)

// The most of each that an operator considers. Solutions stay below them, and they keep a long source linear.
const (
	mostVariables  = 60 // in scope
	mostNeighbours = 60 // statements or places on either side, names in a statement, copies of a number
	mostOfAKind    = 16 // cells in a block, fields of a type, values of a variable
)
