package diagnose

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// leastMistakes is how many wrong answers must fit a rule before that is more than chance.
const leastMistakes = 4

// A trial is a dungeon with the program's answer to it.
type trial struct {
	*dungeon.Dungeon
	proof     *oracle.Certificate
	want, got dungeon.Answer
}

func newTrial(d *dungeon.Dungeon) trial {
	proof := oracle.Certify(d)
	return trial{d, proof, proof.Answer(), unknown}
}

func (t trial) isWrong() bool   { return t.got != t.want }
func (t trial) isTrapped() bool { return t.want == dungeon.Trapped }

// hasDeadEnds reports whether a search that stops at E meets any cell that is not on the route.
func (t trial) hasDeadEnds() bool { return reached(t.proof) > int(t.want)+1 }

// hasLoops reports whether S leads to any cell in more than one way.
func (t trial) hasLoops() bool {
	cells, links := 0, 0
	for p := range geometry.OpenCells(t.Dungeon) {
		if t.depth(p) == oracle.Unreached {
			continue
		}
		cells++
		for _, move := range geometry.Moves {
			if t.Open(p.Add(move)) {
				links++
			}
		}
	}
	return links/2 >= cells
}

// depth is the distance of a cell from S.
func (t trial) depth(p dungeon.Point) int {
	if !t.Open(p) {
		return oracle.Unreached
	}
	return int(t.proof.Labels[t.Size().Index(p)])
}

// trials runs the dungeons, and leaves out those to which it got no reply.
func (l *lab) trials(file []*dungeon.Dungeon) (trials []trial) {
	for i, got := range l.answers(file...) {
		if t := newTrial(file[i]); got != unknown {
			t.got = got
			trials = append(trials, t)
		}
	}
	return trials
}

// variedFiles tell apart the faults that show in small dungeons.
func (l *lab) variedFiles() [][]*dungeon.Dungeon {
	return [][]*dungeon.Dungeon{
		l.generate(plan.JudgeDungeons, gen.Options{MaxSide: 4}),
		l.generate(plan.JudgeDungeons, gen.Options{MaxSide: 5, Families: []string{"noise", "empty", "diagonal", "row-end", "level-end", "top-bottom", "one-row", "six-ways"}}),
		l.generate(plan.JudgeDungeons, gen.Options{MaxSide: 9, Families: []string{"maze", "loops", "serpentine", "dfs-lure", "greedy-lure", "astar-lure", "meeting", "each-axis"}}),
	}
}

// survey runs the counterexample, variants of it and varied small dungeons. It does so once.
func (l *lab) survey() []trial {
	if l.surveyed != nil {
		return l.surveyed
	}
	file, varied := slices.Clone(l.test.Dungeons), slices.Concat(l.variedFiles()...)
	random := rand.New(rand.NewPCG(seed, 0))
	for i, d := range varied {
		if file = append(file, d); i < plan.JudgeDungeons {
			file = append(file, l.vary(random, l.test.Dungeons[0]))
		}
	}
	// A program whose time grows exponentially still gets through the dungeons with few open cells.
	const fewOpen = 14
	if file = distinct(file); l.oneCase() { // only the first will be run
		random.Shuffle(len(file), func(i, j int) { file[i], file[j] = file[j], file[i] })
	}
	for _, few := range []bool{true, false} {
		l.surveyed = append(l.surveyed, l.trials(where(file, func(d *dungeon.Dungeon) bool { return geometry.CountOpen(d) <= fewOpen == few }))...)
	}
	return l.surveyed
}

// vary makes one to three small changes to a dungeon.
func (s space) vary(random *rand.Rand, original *dungeon.Dungeon) *dungeon.Dungeon {
	d := original
	for range 1 + random.IntN(3) {
		p := d.Size().Point(random.IntN(d.Size().Cells()))
		switch change := random.IntN(6); {
		case change == 0:
			d = geometry.Symmetry(random.IntN(geometry.Symmetries)).Apply(d)
		case change <= 2 && d.Size().LongestSide() < dungeon.JudgeSide:
			sides, offset, axis := geometry.Sides(d.Size()), [3]int{}, s.axes()[random.IntN(len(s.axes()))]
			sides[axis], offset[axis] = sides[axis]+1, random.IntN(2)
			d = geometry.Pad(d, geometry.SizeOf(sides), geometry.PointOf(offset))
		case p == d.Start() || p == d.Exit():
			d = geometry.WithEnds(d, d.Exit(), d.Start())
		case change == 3:
			d = geometry.WithEnds(d, p, d.Exit())
		case change == 4:
			d = geometry.WithEnds(d, d.Start(), p)
		default:
			d = geometry.WithCell(d, p, !d.Open(p))
		}
	}
	return cmp.Or(s.problem.Fit(d), original)
}

// distinct drops repeats, which would count twice as evidence.
func distinct(file []*dungeon.Dungeon) []*dungeon.Dungeon {
	seen := map[string]bool{}
	return where(file, func(d *dungeon.Dungeon) bool {
		text := d.String()
		defer func() { seen[text] = true }()
		return !seen[text]
	})
}
