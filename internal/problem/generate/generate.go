// Package generate draws the families of package gen for any problem, so that every maze keeps its rules.
package generate

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A Stream is an endless run of dungeons.
type Stream interface{ Next() *dungeon.Dungeon }

// New is [gen.New] for a problem. The same seed and options give the same mazes on every machine.
// Where the problem forbids nothing but long sides, they are those of package gen.
func New(p *problem.Problem, seed uint64, opts gen.Options) (Stream, error) {
	if opts.Size != (dungeon.Size{}) {
		if err := p.CheckSize(opts.Size); err != nil {
			return nil, err
		}
	}
	longest := p.Most.LongestSide()
	if opts.MaxSide > longest {
		return nil, fmt.Errorf("largest side %d: the problem allows %d at most", opts.MaxSide, longest)
	}
	if opts.MaxSide = cmp.Or(opts.MaxSide, longest); p.AllowsAnyDungeon() {
		return gen.New(seed, opts)
	}
	// PCG is a fixed algorithm, and only its raw words are used.
	s := &stream{Problem: p, opts: opts, random: rand.NewPCG(seed, 0), generators: map[string]sized{}}
	if err := s.setSizes(); err != nil {
		return nil, err
	}
	s.turn = s.below(1 << 20)
	return s, s.setFamilies()
}

// Take returns the first dungeons of a stream, for options that are known to be good. Sides that are too
// short or too long for the problem are taken as near as it allows.
func Take(p *problem.Problem, seed uint64, opts gen.Options, count int) []*dungeon.Dungeon {
	if opts.MaxSide > 0 {
		opts.MaxSide = min(max(opts.MaxSide, p.Smallest().Size().LongestSide()), p.Most.LongestSide())
	}
	s, err := New(p, seed, opts)
	if err != nil {
		panic(fmt.Sprintf("generate: %+v: %v", opts, err))
	}
	file := make([]*dungeon.Dungeon, count)
	for i := range file {
		file[i] = s.Next()
	}
	return file
}

// What a stream must know of the families beyond their names.
var (
	mix = []string{
		"noise", "noise", "noise", "noise", "empty", "percolation", "maze", "loops", "loops", "rooms", "serpentine", "trapped", "thin",
		"longest", "widest", "sealed", "dfs-lure", "greedy-lure", "astar-lure", "meeting", "diagonal", "row-end", "boundary", "one-row",
	}
	// extremes fill the largest size when they are asked for by name.
	extremes = []string{"longest", "widest", "overflow", "most-paths", "last-cell", "sealed", "round-answer", "far-room", "astar-far-lure",
		"large-then-small", "small-then-large", "each-axis"}
	// sequences have several cases.
	sequences = map[string]int{"large-then-small": 2, "small-then-large": 2, "twice": 2, "early-exit": 2, "each-axis": 6}
	// ofSmallerSizes are padded with rock to the size that they are asked for.
	ofSmallerSizes = []string{"large-then-small", "small-then-large", "each-axis", "thin"}
	// aboutTheirEnds would lose their point if the ends were moved to the corners.
	aboutTheirEnds = []string{"dfs-lure", "greedy-lure", "astar-lure", "astar-far-lure", "requeue-lure", "meeting", "six-ways", "widest", "overflow", "far-room"}
)

type stream struct {
	*problem.Problem
	opts        gen.Options
	random      *rand.PCG
	least, most [3]int
	families    []string
	turn        int
	generators  map[string]sized // each family's last, so that it goes through its cases in turn
	pending     []*dungeon.Dungeon
}

type sized struct {
	*gen.Generator
	size dungeon.Size
}

func (s *stream) below(n int) int { return int(s.random.Uint64() % uint64(n)) }

func (s *stream) setSizes() error {
	s.least, s.most = geometry.Sides(s.Least), geometry.Sides(s.Most)
	for axis := s.FirstAxis(); axis < 3; axis++ {
		s.least[axis], s.most[axis] = max(s.least[axis], s.opts.MinSide, 1+2*geometry.Coords(s.wall())[axis]), min(s.most[axis], s.opts.MaxSide)
	}
	if s.opts.Size != (dungeon.Size{}) {
		s.least, s.most = geometry.Sides(s.opts.Size), geometry.Sides(s.opts.Size)
	}
	largest := geometry.SizeOf(s.most)
	if !largest.Contains(geometry.FarCorner(geometry.SizeOf(s.least))) || !s.hasRoom(largest) {
		return fmt.Errorf("no maze of the sizes asked for has a start and an exit: the problem's are from %s to %s",
			s.SizeText(s.Smallest().Size()), s.SizeText(s.Most))
	}
	return nil
}

func (s *stream) setFamilies() error {
	switch s.families = s.opts.Families; {
	case s.opts.Answer == dungeon.Trapped && s.Reachable:
		return errors.New("the problem promises a route, so no maze of it is trapped")
	case s.opts.Answer > 0 && s.Corners && s.withAnswer(int(s.opts.Answer)) == nil:
		return fmt.Errorf("cannot build a route of %d moves between the corners in the sizes allowed", int(s.opts.Answer))
	case s.opts.Answer > 0 && s.Corners:
		return nil
	case s.opts.Answer != 0:
		s.families = []string{""}
	case len(s.families) == 0 && s.opts.Rock != nil:
		s.families = []string{"noise"}
	case len(s.families) == 0:
		s.families = mix
	}
	// Package gen knows what else can be wrong. It refuses to trap two cells, which are drawn as they come instead.
	check := s.opts
	if check.Size, check.MinSide, check.MaxSide = s.inside(geometry.SizeOf(s.most)), 0, 0; check.Answer == 0 {
		check.Size = dungeon.Size{}
	}
	_, err := gen.New(0, check)
	return err
}

// wall is the first cell inside the border.
func (s *stream) wall() dungeon.Point {
	if !s.Border {
		return dungeon.Point{}
	}
	return dungeon.Point{Level: 1 - s.FirstAxis(), Row: 1, Col: 1}
}

func (s *stream) inside(size dungeon.Size) dungeon.Size { return within(size, s.wall()) }

func within(size dungeon.Size, margin dungeon.Point) dungeon.Size {
	return dungeon.Size{Levels: size.Levels - 2*margin.Level, Rows: size.Rows - 2*margin.Row, Cols: size.Cols - 2*margin.Col}
}

func (s *stream) hasRoom(size dungeon.Size) bool { return s.inside(size).Validate() == nil }

// drawSize favours small mazes, which show most bugs, and the extreme sides.
func (s *stream) drawSize(family string) dungeon.Size {
	if s.opts.Answer != 0 || len(s.opts.Families) > 0 && slices.Contains(extremes, family) {
		return geometry.SizeOf(s.most)
	}
	for {
		sides, kind := s.least, s.below(8)
		for axis := range sides {
			span := s.most[axis] - s.least[axis]
			switch {
			case s.Square && axis > s.FirstAxis():
				sides[axis] = sides[axis-1]
			case kind == 0 || family == "sides":
				sides[axis] += [4]int{0, min(1, span), max(span-1, 0), span}[s.below(4)]
			case kind < 5:
				sides[axis] += s.below(span + 1)
			default:
				sides[axis] += s.below(min(span, 7) + 1)
			}
		}
		if size := geometry.SizeOf(sides); s.hasRoom(size) {
			return size
		}
	}
}

// Next implements [Stream].
func (s *stream) Next() *dungeon.Dungeon {
	if s.opts.Answer > 0 && s.Corners {
		return s.withAnswer(int(s.opts.Answer))
	}
	if len(s.pending) == 0 {
		family := s.families[s.turn%len(s.families)]
		if len(s.opts.Families) == 0 {
			family = s.families[s.below(len(s.families))]
		}
		s.turn++
		s.pending = s.build(family, s.drawSize(family))
	}
	d := s.pending[0]
	s.pending = s.pending[1:]
	return d
}

func (s *stream) build(family string, size dungeon.Size) []*dungeon.Dungeon {
	margin := s.wall()
	hasLanes := s.Corners && slices.Contains(aboutTheirEnds, family) && min(size.Rows, size.Cols) > 3*laneRoom
	if hasLanes {
		margin = dungeon.Point{Row: laneRoom, Col: laneRoom}
	}
	file := s.generator(family, within(size, margin)).Take(max(sequences[family], 1))
	for i, d := range file {
		switch {
		case slices.Contains(ofSmallerSizes, family) && s.opts.Size == (dungeon.Size{}):
			d = cropped(d)
		case margin != dungeon.Point{}:
			d = geometry.Pad(d, size, margin)
		}
		if s.Corners {
			d = s.toCorners(d, family, hasLanes)
		}
		file[i] = s.Fit(d)
	}
	return file
}

func (s *stream) generator(family string, size dungeon.Size) *gen.Generator {
	if s.generators[family].size != size {
		opts := gen.Options{Size: size, Answer: s.opts.Answer}
		if family != "" {
			opts.Families = []string{family}
		}
		if family == "noise" {
			opts.Rock = s.opts.Rock
		}
		seed := s.random.Uint64()
		generator, err := gen.New(seed, opts)
		if err != nil { // two cells cannot be trapped
			generator, _ = gen.New(seed, gen.Options{Size: size, Families: []string{"empty"}})
		}
		s.generators[family] = sized{generator, size}
	}
	return s.generators[family].Generator
}

// cropped cuts off the rock after the last open level, row and column.
func cropped(d *dungeon.Dungeon) *dungeon.Dungeon {
	var size dungeon.Size
	for cell := range geometry.OpenCells(d) {
		size = dungeon.Size{Levels: max(size.Levels, cell.Level+1), Rows: max(size.Rows, cell.Row+1), Cols: max(size.Cols, cell.Col+1)}
	}
	return geometry.Pad(d, size, dungeon.Point{})
}
