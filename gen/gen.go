// Package gen makes dungeons: seeded families, each aimed at a kind of mistake,
// and the exhaustive list of the smallest ones.
//
// The same seed and options give the same dungeons on every machine and in every
// release, and nearby seeds give unrelated ones.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// Options choose what a [Generator] makes. The zero value mixes all families and sizes.
type Options struct {
	// Families are names from [Families]. They take turns, in a shuffled order.
	Families []string
	// Size, if set, is the size of every dungeon.
	Size dungeon.Size
	// MaxSide bounds the sizes that are drawn. Zero means [dungeon.JudgeSide].
	MaxSide int
	// Rock, if set, is the share of rock in the family "noise", from 0 to 1.
	// Without Families it selects that family.
	Rock *float64
	// Answer, unless zero, is the answer of every dungeon. It excludes Families and Rock.
	Answer dungeon.Answer
	// MinSide bounds the sizes that are drawn from below. Zero means 1.
	MinSide int
}

// A Generator is an endless stream of dungeons. It is not safe for concurrent use.
type Generator struct {
	draw       draw
	rotation   []*family
	turnsTaken int
	named      bool // the families were asked for by name
	pending    []*dungeon.Dungeon
}

// New returns the generator for a seed, or says why the options cannot be met.
func New(seed uint64, opts Options) (*Generator, error) {
	g := &Generator{draw: draw{rng: newRNG(seed), rock: anyRock, answer: opts.Answer}}
	if err := g.setSize(opts); err != nil {
		return nil, err
	}
	if opts.Rock != nil {
		if !(*opts.Rock >= 0 && *opts.Rock <= 1) {
			return nil, fmt.Errorf("rock share %v: it must be from 0 to 1", *opts.Rock)
		}
		g.draw.rock = int(math.Round(*opts.Rock * wholeShare))
	}
	if err := g.setFamilies(opts); err != nil {
		return nil, err
	}
	g.draw.phase = g.draw.below(1 << 20)
	return g, nil
}

func (g *Generator) setSize(opts Options) error {
	g.draw.minSide, g.draw.maxSide = cmp.Or(opts.MinSide, 1), cmp.Or(opts.MaxSide, dungeon.JudgeSide)
	if opts.Size == (dungeon.Size{}) {
		if g.draw.maxSide < 2 || g.draw.maxSide > dungeon.MaxSide {
			return fmt.Errorf("largest side %d: it must be from 2 (S and E need two cells) to %d", opts.MaxSide, dungeon.MaxSide)
		}
		if g.draw.minSide < 1 || g.draw.minSide > g.draw.maxSide {
			return fmt.Errorf("smallest side %d: it must be from 1 to the largest side, %d", opts.MinSide, g.draw.maxSide)
		}
		return nil
	}
	if err := opts.Size.Validate(); err != nil {
		return err
	}
	if opts.MaxSide != 0 && opts.Size.LongestSide() > opts.MaxSide {
		return fmt.Errorf("size %v has a side above the largest allowed, %d", opts.Size, opts.MaxSide)
	}
	if min(opts.Size.Levels, opts.Size.Rows, opts.Size.Cols) < opts.MinSide {
		return fmt.Errorf("size %v has a side below the smallest allowed, %d", opts.Size, opts.MinSide)
	}
	g.draw.size, g.draw.fixed, g.draw.minSide, g.draw.maxSide = opts.Size, true, 1, opts.Size.LongestSide()
	return nil
}

func (g *Generator) setFamilies(opts Options) error {
	names := opts.Families
	switch {
	case opts.Answer != 0 && (len(names) > 0 || opts.Rock != nil):
		return errors.New("an exact answer needs a shape of its own: it cannot be combined with a family or a rock share")
	case opts.Answer == dungeon.Trapped:
		names = []string{"trapped"}
	case opts.Answer != 0:
		g.rotation = []*family{{build: one((*draw).exactAnswer)}}
		return checkAnswer(opts.Answer, g.draw.largest())
	case opts.Rock != nil && len(names) == 0:
		names = []string{"noise"}
	case opts.Rock != nil && !slices.Contains(names, "noise"):
		return errors.New(`a rock share applies only to the family "noise"`)
	}

	if g.named = len(names) > 0; !g.named {
		for i := range families {
			for range families[i].weight {
				g.rotation = append(g.rotation, &families[i])
			}
		}
	}
	for _, name := range names {
		i := slices.IndexFunc(families, func(f family) bool { return f.name == name })
		if i < 0 {
			return fmt.Errorf("there is no family %q (gen --list names them)", name)
		}
		if (name == "trapped" || name == "sealed") && g.draw.largest().Cells() < 3 {
			return fmt.Errorf("a dungeon of size %v cannot be trapped: S and E are neighbours", g.draw.size)
		}
		g.rotation = append(g.rotation, &families[i])
	}
	return nil
}

// Next returns the next dungeon of the stream.
func (g *Generator) Next() *dungeon.Dungeon {
	if len(g.pending) == 0 {
		g.pending = g.buildNext()
	}
	d := g.pending[0]
	g.pending = g.pending[1:]
	return d
}

// Take returns the next n dungeons of the stream.
func (g *Generator) Take(n int) []*dungeon.Dungeon {
	file := make([]*dungeon.Dungeon, max(n, 0))
	for i := range file {
		file[i] = g.Next()
	}
	return file
}

// buildNext builds from a random family that has not had its turn in this round.
func (g *Generator) buildNext() []*dungeon.Dungeon {
	d, top := &g.draw, g.turnsTaken%len(g.rotation)
	pick := top + d.below(len(g.rotation)-top)
	g.rotation[top], g.rotation[pick] = g.rotation[pick], g.rotation[top]
	d.turn = d.phase + g.turnsTaken/len(g.rotation)
	g.turnsTaken++

	f := g.rotation[top]
	switch {
	case d.fixed:
	case f.extreme && g.named:
		d.size = geometry.Cube(d.maxSide)
	default:
		d.size = d.anySize()
	}
	return f.build(d)
}

// Exhaustive yields every dungeon of at most maxCells cells once, smallest first.
// There are 5,130 of up to 6 cells and 100,298 of up to 9; the count more than
// doubles with each cell.
func Exhaustive(maxCells int) iter.Seq[*dungeon.Dungeon] { return geometry.AllWithCells(2, maxCells) }
