package problem

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// A Maze is one case of a problem. It is a [*dungeon.Dungeon], unless its start is its exit,
// which that type cannot hold.
type Maze interface {
	Size() dungeon.Size
	Start() dungeon.Point
	Exit() dungeon.Point
	Open(dungeon.Point) bool
}

// Mazes returns the dungeons as mazes.
func Mazes(dungeons ...*dungeon.Dungeon) []Maze {
	mazes := make([]Maze, len(dungeons))
	for i, d := range dungeons {
		mazes[i] = d
	}
	return mazes
}

// IsSameCell reports whether the start is the exit.
func IsSameCell(m Maze) bool { return m.Start() == m.Exit() }

// Solve answers a maze with a solver of dungeons.
func Solve(m Maze, solve func(*dungeon.Dungeon) dungeon.Answer) dungeon.Answer {
	if d, isDungeon := m.(*dungeon.Dungeon); isDungeon {
		return solve(d)
	}
	return 0
}

// Route returns the cells of a certified shortest route, or nil if there is none.
func Route(m Maze) []dungeon.Point {
	if IsSameCell(m) {
		return []dungeon.Point{m.Start()}
	}
	return oracle.Certify(m.(*dungeon.Dungeon)).Path
}

// SingleCell returns the maze of one open cell.
func SingleCell() Maze { return sameCell{} }

// SameCellIn returns a maze with the cells of d, whose start and exit are both the start of d.
func SameCellIn(d *dungeon.Dungeon) Maze { return sameCell{d.Grid(), d.Start()} }

// A sameCell is a maze whose start is its exit. It has no grid if that cell is its only one.
type sameCell struct {
	grid *dungeon.Grid
	at   dungeon.Point
}

func (m sameCell) Start() dungeon.Point { return m.at }
func (m sameCell) Exit() dungeon.Point  { return m.at }

func (m sameCell) Size() dungeon.Size {
	if m.grid == nil {
		return dungeon.Size{Levels: 1, Rows: 1, Cols: 1}
	}
	return m.grid.Size()
}

func (m sameCell) Open(p dungeon.Point) bool { return p == m.at || m.grid != nil && m.grid.Open(p) }
