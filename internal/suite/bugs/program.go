package bugs

import (
	"cmp"
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// The limits of a modelled run. A right search takes under 2 million steps on ten
// full-size dungeons; the cost bugs overshoot these by orders of magnitude.
const (
	stepLimit  = 40_000_000
	queueLimit = 4_000_000
)

const (
	rightEscaped = "Escaped in %d minute(s).\n"
	rightTrapped = "Trapped!\n"
)

// A program is one run of the modelled solution. Its arrays hold the largest
// dungeon of the file and a border, and outlive each dungeon.
type program struct {
	quirks
	input   scanner
	outcome verdict.Outcome

	stepsLeft int

	space       dungeon.Size
	cells       []byte
	marks       []mark
	marked      []int32 // the cells marked since the last reset, until this is full
	minutes     []int32
	queue       queue
	size        dungeon.Size
	start, exit dungeon.Point
	lastFound   int
}

// A mark says which end's search has reached a cell.
type mark uint8

const (
	unmarked mark = iota
	fromStart
	fromExit
)

const noRoute = -1 << 30

func newProgram(q quirks, input []byte, slack float64) *program {
	largest, cells := measureInput(input)
	space := dungeon.Size{Levels: largest.Levels + 2, Rows: largest.Rows + 2, Cols: largest.Cols + 2}
	// A file larger than a judge's would get more time, but no more memory.
	const judgeCells = 10 * dungeon.JudgeSide * dungeon.JudgeSide * dungeon.JudgeSide
	steps := stepLimit * slack * max(1, float64(cells)/judgeCells)
	return &program{
		quirks: q, input: scanner{input}, space: space, lastFound: noRoute,
		stepsLeft: int(min(steps, 1<<31-1)), queue: queue{quirks: q, room: int(min(slack, 4) * queueLimit)},
		cells: make([]byte, space.Cells()), marks: make([]mark, space.Cells()), minutes: make([]int32, space.Cells()),
		marked: make([]int32, 0, space.Cells()/64),
	}
}

func (p *program) index(at dungeon.Point) int {
	return ((at.Level+1)*p.space.Rows+at.Row+1)*p.space.Cols + at.Col + 1
}

func (p *program) run() verdict.Outcome {
	for p.readDungeon() {
		p.reset()
		minutes := p.search()
		if p.outcome.Stopped != "" {
			break
		}
		p.print(minutes)
		if p.firstOnly {
			break
		}
	}
	if p.answerTheZeros {
		p.print(noRoute)
	}
	return p.outcome
}

func (p *program) stop(v verdict.Verdict, detail string) int {
	p.outcome.Stopped, p.outcome.Detail = v, detail
	return noRoute
}

// reset is the work between dungeons that the state bugs leave out.
func (p *program) reset() {
	p.queue.exit = p.exit
	if !p.keepQueue {
		p.queue.clear()
	}
	if !p.keepStartTime {
		p.minutes[p.index(p.start)] = 0
	}
	if !p.keepFound {
		p.lastFound = noRoute
	}
	switch level := p.space.Rows * p.space.Cols; {
	case p.keepMarks:
	case p.clearedLevels > 0:
		p.clearMarks(min(len(p.marks), (p.clearedLevels+1)*level))
	default:
		p.clearMarks(len(p.marks))
	}
}

func (p *program) setMark(cell int, side mark) {
	p.marks[cell] = side
	if len(p.marked) < cap(p.marked) {
		p.marked = append(p.marked, int32(cell))
	}
}

// clearMarks unmarks the cells before end. One large dungeon makes the arrays large,
// and the tiny ones in its file must not each pay for clearing them.
func (p *program) clearMarks(end int) {
	if len(p.marked) == cap(p.marked) {
		clear(p.marks[:end])
	}
	for _, cell := range p.marked {
		if int(cell) < end {
			p.marks[cell] = unmarked
		}
	}
	p.marked = p.marked[:0]
}

func (p *program) print(minutes int) {
	if minutes == noRoute || p.oneIsZero && minutes == 1 {
		minutes = p.lastFound
	}
	p.lastFound = minutes
	out := p.outcome.Stdout
	if p.debug {
		out = fmt.Appendln(out, p.start.Level, p.start.Row, p.start.Col)
	}
	switch {
	case minutes == noRoute:
		out = append(out, cmp.Or(p.trapped, rightTrapped)...)
	case minutes == 1 && p.singular:
		out = append(out, "Escaped in 1 minute.\n"...)
	case p.narrow != nil:
		out = fmt.Appendf(out, rightEscaped, p.narrow(minutes))
	default:
		out = fmt.Appendf(out, cmp.Or(p.escaped, rightEscaped), minutes+p.extraMinutes)
	}
	p.outcome.Stdout = out
}
