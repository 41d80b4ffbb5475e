package gen

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// A Family is a kind of dungeon, or of short sequence of dungeons.
type Family struct {
	Name    string
	Purpose string // what it is and which mistakes it exposes
}

// Families lists the names that [Options] accepts.
func Families() []Family {
	list := make([]Family, len(families))
	for i, f := range families {
		list[i] = Family{f.name, f.purpose}
	}
	return list
}

type family struct {
	name string
	// weight is the family's number of turns in a round of the default mix. Changing the mix
	// would change what released seeds give, so a family added later has weight 0.
	weight int
	// extreme families fill the largest size when they are asked for by name.
	extreme bool
	build   func(*draw) []*dungeon.Dungeon
	purpose string
}

func one(build func(*draw) *dungeon.Dungeon) func(*draw) []*dungeon.Dungeon {
	return func(d *draw) []*dungeon.Dungeon { return []*dungeon.Dungeon{build(d)} }
}

var families = []family{
	{"noise", 10, false, one((*draw).noise), "random rock, its share drawn or set by --rock"},
	{"empty", 1, false, one((*draw).empty), "no rock: wrong moves and needless revisits"},
	{"percolation", 2, false, one((*draw).percolation), "rock near the share at which routes vanish: long, crooked routes"},
	{"maze", 1, false, one((*draw).maze), "a perfect maze: one route, many dead ends"},
	{"loops", 2, false, one((*draw).loops), "a maze with loops: many routes of different lengths"},
	{"rooms", 2, false, one((*draw).rooms), "rooms joined by corridors and shafts"},
	{"serpentine", 1, false, one((*draw).serpentine), "one corridor folded through the grid: deep recursion, large answers"},
	{"trapped", 2, false, one((*draw).trapped), "always trapped: S or E walled in, or a wall between them"},
	{"thin", 2, false, one((*draw).thin), "a line or a sheet: sides of 1"},

	{"longest", 1, true, one((*draw).longest), "the greatest answer known: a small infinity, a narrow distance type"},
	{"widest", 1, true, one((*draw).widest), "the largest search layer known: ring queues that are too small"},
	{"most-paths", 1, true, one((*draw).mostPaths), "the most shortest routes: marking cells on pop, DFS with relaxation"},
	{"last-cell", 1, true, one((*draw).lastCell), "E is the very last cell reached: linear queues that are too small"},
	{"sealed", 1, true, one((*draw).sealed), "trapped only after every cell is searched: capacity and cost"},
	{"round-answer", 1, true, one((*draw).roundAnswer), "answers such as 999 and 10,000 in turn (24 cases): a not-found value that is an answer"},
	{"far-room", 1, true, one((*draw).farRoom), "a room at the end of a long corridor (8 cases): distances that wrap or are misordered"},

	{"dfs-lure", 1, false, one((*draw).dfsLure), "a short and a long way round: DFS, a stack for a queue"},
	{"greedy-lure", 1, false, one((*draw).greedyLure), "the way toward E is far longer: best-first search"},
	{"astar-lure", 1, false, one((*draw).aStarLure), "the way toward E is two minutes longer: overestimating heuristics"},
	{"meeting", 1, false, one((*draw).meeting), "two nearly equal routes, odd and even in turn: bidirectional search"},
	{"diagonal", 1, false, one((*draw).diagonal), "regions that touch only at edges or corners: diagonal moves"},
	{"row-end", 1, false, one((*draw).rowEnd), "a wall that a row's end would bypass: columns that wrap"},
	{"level-end", 1, false, one((*draw).levelEnd), "a wall that a level's end would bypass: flattened levels"},
	{"top-bottom", 1, false, one((*draw).topBottom), "a floor that index -1 would bypass: levels that wrap"},
	{"six-ways", 1, false, one((*draw).sixWays), "a route that needs all six directions: a missing or mistyped move"},
	{"boundary", 1, false, one((*draw).boundary), "S and E on each face, edge and corner in turn (27 cases): bounds checks"},
	{"one-row", 1, false, one((*draw).oneRow), "S and E in one row: parsers that stop at the first letter"},
	{"sides", 1, false, one((*draw).sides), "each side at 1, 29 and 30 in turn (9 cases): swapped axes, tight arrays"},

	{"large-then-small", 1, true, (*draw).largeThenSmall, "2 cases: a grid or marks left over around a smaller dungeon"},
	{"small-then-large", 1, true, (*draw).smallThenLarge, "2 cases: arrays sized or cleared for the previous dungeon"},
	{"twice", 1, false, (*draw).twice, "2 cases, the same dungeon: marks and distances not reset"},
	{"early-exit", 1, false, (*draw).earlyExit, "2 cases, an exit with a full queue and then a trapped one: queue or flag not reset"},
	{"each-axis", 1, true, (*draw).eachAxis, "6 cases, each axis long in turn, twice: a reset that covers too little"},

	// Fuzz inputs name a family by its place, so new ones go last.
	{"overflow", 0, true, one((*draw).overflow), "widest, with E behind the last cells of the layer (24 cases): ring queues only just too small"},
	{"astar-far-lure", 0, true, one((*draw).aStarFarLure), "the shorter way starts in the corner farthest from E: heuristics that overestimate only a little"},
	{"requeue-lure", 0, false, one((*draw).requeueLure), "cells that the longer way reaches first: A* that never improves a queued cell"},
}
