package dungeonfuzz_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	gopterGen "github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Rapid has the properties whose later draws depend on the dungeon, and the state
// machine. Gopter has those with fixed arguments, labelled clauses or explicit shrinking.

func generate(t *testing.T, family string, side int, seed uint64) *dungeon.Dungeon {
	generator, err := gen.New(seed, gen.Options{Families: []string{family}, MaxSide: side})
	if err != nil {
		t.Fatal(err)
	}
	return generator.Next()
}

func drawCell(t *rapid.T, size dungeon.Size) dungeon.Point {
	return size.Point(rapid.IntRange(0, size.Cells()-1).Draw(t, "cell"))
}

// noLonger orders answers, with Trapped as the longest.
func noLonger(a, b dungeon.Answer) bool { return uint(a) <= uint(b) }

// A tally counts the kinds of dungeon that a property has drawn.
type tally map[string]int

func (c tally) add(d *dungeon.Dungeon) {
	proof := oracle.Certify(d)
	for kind, is := range map[string]bool{
		"full-size": d.Size() == geometry.Cube(dungeon.JudgeSide), "small": d.Size().LongestSide() <= 5,
		"trapped": proof.Answer() == dungeon.Trapped, "long": proof.Answer() > 13_000, "wide": slices.Max(proof.Layers()) > 8000,
	} {
		if is {
			c[kind]++
		}
	}
}

// require holds the fixed seed to every kind. Another may miss one by chance.
func (c tally) require(t *testing.T) {
	for _, kind := range []string{"full-size", "small", "trapped", "long", "wide"} {
		if c[kind] < 2 && rapidFlag[uint64]("rapid.seed") == defaultSeed {
			t.Errorf("fewer than two dungeons were %s: %v", kind, c)
		}
	}
}

func TestSolversMatchTheCertificateAtEverySize(t *testing.T) {
	drawn := tally{}
	rapid.Check(t, func(r *rapid.T) {
		d := drawDungeon(r, dungeon.JudgeSide)
		agreed(t, d)
		drawn.add(d)
	})
	drawn.require(t)
}

func TestSolversMatchTheCertificateAtWordBoundaries(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		side, seed := rapid.IntRange(1, 8), rapid.Uint64().Draw(r, "seed")
		for _, cols := range []int{31, 32, 33, 63, 64, 65, 127, 128, 129, dungeon.MaxSide} {
			generator, err := gen.New(seed, gen.Options{Size: dungeon.Size{Levels: side.Draw(r, "levels"), Rows: side.Draw(r, "rows"), Cols: cols}})
			if err != nil {
				r.Fatal(err)
			}
			agreed(t, generator.Next())
		}
	})
}

// Past the judge's size come layers of over 16,384 cells, and answers that overflow 16 bits.
func TestSolversMatchTheCertificateAtTheExtremes(t *testing.T) {
	seed := rapidFlag[uint64]("rapid.seed")
	for _, side := range []int{dungeon.JudgeSide, 45} {
		for pick := range uint64(8) {
			agreed(t, generate(t, "widest", side, seed+pick))
			agreed(t, facingItsImage(generate(t, "widest", side, seed+pick), int(seed+pick*37)))
		}
	}
	for _, family := range []string{"longest", "sealed", "last-cell"} {
		agreed(t, generate(t, family, dungeon.JudgeSide, seed))
		agreed(t, generate(t, family, 56, seed))
	}
}

// facingItsImage puts d's mirror image above it, with E at the image of S, and joins them by
// one hole at the widest layer. A search from both ends then has no thin side to work on.
func facingItsImage(d *dungeon.Dungeon, pick int) *dungeon.Dungeon {
	size, proof := d.Size(), oracle.Certify(d)
	layers, top := proof.Layers(), size.Levels-1
	grid := dungeon.NewGrid(dungeon.Size{Levels: 2*size.Levels + 1, Rows: size.Rows, Cols: size.Cols})
	image := func(p dungeon.Point) dungeon.Point { p.Level = 2*size.Levels - p.Level; return p }
	var holes []dungeon.Point
	widest := slices.Index(layers, slices.Max(layers))
	for p := range geometry.OpenCells(d) {
		grid.Set(p, true)
		grid.Set(image(p), true)
		if p.Level == top && int(proof.Labels[size.Index(p)]) == widest {
			holes = append(holes, p.Add(dungeon.Point{Level: 1}))
		}
	}
	if len(holes) > 0 {
		grid.Set(holes[pick%len(holes)], true)
	}
	return grid.Dungeon(d.Start(), image(d.Start()))
}

func TestEveryDungeonOfUpToNineCells(t *testing.T) {
	count := 0
	for d := range gen.Exhaustive(9) {
		agreed(t, d)
		count++
	}
	// With n cells there are n(n-1) places for S and E, and 2^(n-2) fillings of the rest.
	want := 0
	for cells, sizes := range map[int]int{2: 3, 3: 3, 4: 6, 5: 3, 6: 9, 7: 3, 8: 10, 9: 6} {
		want += sizes * cells * (cells - 1) << (cells - 2)
	}
	if count != want {
		t.Errorf("checked %d dungeons, want %d", count, want)
	}
}

func TestAnswerSurvivesSymmetriesSwapsAndPadding(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := drawDungeon(r, dungeon.JudgeSide)
		offset := drawCell(r, geometry.Cube(3))
		padded := geometry.SizeOf(geometry.Coords(geometry.PointOf(geometry.Sides(d.Size())).Add(offset).Add(drawCell(r, geometry.Cube(3)))))
		images := []*dungeon.Dungeon{geometry.WithEnds(d, d.Exit(), d.Start()), geometry.Pad(d, padded, offset)}
		// The larger the dungeon, the fewer of its 48 symmetries are tried, from a drawn start.
		first := rapid.IntRange(0, geometry.Symmetries-1).Draw(r, "symmetry")
		for i := 0; i < geometry.Symmetries; i += 1 + d.Size().Cells()/1000 {
			images = append(images, geometry.Symmetry((first+i)%geometry.Symmetries).Apply(d))
		}
		want := agreed(t, d)
		for _, image := range images {
			if got := agreed(t, image); got != want {
				r.Fatalf("the answer is %q, but %q for the image\n%v", want, got, brief{image})
			}
		}
	})
}

func TestOpeningNeverLengthensAndFillingNeverShortens(t *testing.T) {
	changed := 0
	rapid.Check(t, func(r *rapid.T) {
		d := drawDungeon(r, dungeon.JudgeSide)
		answer, cell := agreed(t, d), drawCell(r, d.Size())
		if answer != dungeon.Trapped && rapid.Bool().Draw(r, "on the route") {
			cell = rapid.SampledFrom(oracle.Certify(d).Path).Draw(r, "cell")
		}
		opened, filled := agreed(t, geometry.WithCell(d, cell, true)), agreed(t, geometry.WithCell(d, cell, false))
		if !noLonger(opened, answer) || !noLonger(answer, filled) {
			r.Fatalf("%v, but %v with %v open and %v with it filled", answer, opened, cell, filled)
		}
		if opened != filled {
			changed++
		}
	})
	if changed == 0 {
		t.Error("no drawn cell mattered")
	}
}

func TestNoSolverKeepsStateBetweenDungeons(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var seen []*dungeon.Dungeon
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(solvers.All()))).Draw(r, "solver")
		var fault atomic.Value
		ask := func(i int) {
			if want, wrong := crossCheck(seen[i], panel{name: solvers.All()[name]}); len(wrong) > 0 {
				fault.Store(fmt.Sprintf("at dungeon %d of a run, solver %s %s, not %q, for\n%v", len(seen), name, wrong[name], want, brief{seen[i]}))
			}
		}
		add := func(d *dungeon.Dungeon) {
			seen = append(seen, d)
			ask(len(seen) - 1)
		}
		add(drawDungeon(r, 20))
		r.Repeat(map[string]func(*rapid.T){
			"new":   func(r *rapid.T) { add(drawDungeon(r, rapid.SampledFrom([]int{6, 9, 14}).Draw(r, "side"))) },
			"again": func(r *rapid.T) { ask(rapid.IntRange(0, len(seen)-1).Draw(r, "which")) },
			"edit": func(r *rapid.T) {
				last := seen[len(seen)-1]
				cell := drawCell(r, last.Size())
				add(geometry.WithCell(last, cell, !last.Open(cell)))
			},
			"at once": func(*rapid.T) {
				var running sync.WaitGroup
				for i := max(0, len(seen)-3); i < len(seen); i++ {
					running.Go(func() { ask(i) })
				}
				running.Wait()
			},
			// State outlives a run of the property, so rapid could not shrink this failure.
			"": func(*rapid.T) {
				if report, failed := fault.Load().(string); failed {
					t.Fatal(report + replay(t))
				}
			},
		})
	})
}

func TestAnswerIsBoundedAndHasTheManhattanParity(t *testing.T) {
	drawn := tally{}
	holds(t, prop.ForAll(func(d *dungeon.Dungeon) string {
		minutes, manhattan := int(agreed(t, d)), d.Start().Distance(d.Exit())
		switch drawn.add(d); {
		case minutes == int(dungeon.Trapped):
		case minutes < manhattan:
			return "shorter than the Manhattan distance"
		case (minutes-manhattan)%2 != 0:
			return "not of the Manhattan distance's parity"
		case minutes >= geometry.CountOpen(d):
			return "more moves than there are open cells"
		}
		return ""
	}, dungeontest.Gopter(dungeon.JudgeSide)))
	drawn.require(t)
}

func TestKnownAnswers(t *testing.T) {
	side := gopterGen.IntRange(3, dungeon.JudgeSide)
	holds(t, prop.ForAll(func(levels, rows, cols int) string {
		size := dungeon.Size{Levels: levels, Rows: rows, Cols: cols}
		grid, far := geometry.Hollow(size), geometry.FarCorner(size)
		across := dungeon.Answer(levels + rows + cols - 3)
		if agreed(t, grid.Dungeon(dungeon.Point{}, far)) != across {
			return "an empty box"
		}
		for p := range geometry.Cells(dungeon.Size{Levels: 1, Rows: rows, Cols: cols}) {
			grid.Set(p.Add(dungeon.Point{Level: 1}), false)
		}
		if agreed(t, grid.Dungeon(dungeon.Point{}, far)) != dungeon.Trapped {
			return "a solid floor"
		}
		grid.Set(dungeon.Point{Level: 1, Row: far.Row, Col: far.Col}, true)
		if agreed(t, grid.Dungeon(dungeon.Point{}, dungeon.Point{Level: 2})) != dungeon.Answer(2*(far.Row+far.Col)+2) {
			return "a floor with a hole in the far corner"
		}
		return ""
	}, side, side, side))
}

func TestWriteThenReadIsTheIdentity(t *testing.T) {
	holds(t, prop.ForAll(func(first, second *dungeon.Dungeon) bool {
		reader := dungeon.NewReader(bytes.NewReader(dungeon.Format(first, second)))
		reader.Strict = true
		file, err := reader.ReadAll()
		return err == nil && slices.EqualFunc(file, []*dungeon.Dungeon{first, second}, (*dungeon.Dungeon).Equal)
	}, dungeontest.Gopter(40), dungeontest.Gopter(dungeon.JudgeSide)))
}

// The harness bites: each wrong solver is caught, named, and shrunk to a few cells.
func TestWrongSolversAreCaughtAndNamed(t *testing.T) {
	wrong := map[string]func(*dungeon.Dungeon) dungeon.Answer{
		"panics": func(d *dungeon.Dungeon) dungeon.Answer {
			return solvers.Queue(d) * [2]dungeon.Answer{1, 1}[d.Start().Row]
		},
		"vandal": func(d *dungeon.Dungeon) dungeon.Answer { defer clear(d.Bits()); return solvers.Queue(d) },
	}
	for _, model := range bugs.All() {
		if slices.Contains([]string{"no-up", "diagonal-moves", "row-wrap", "dfs", "one-too-many", "meet-even"}, model.ID) {
			wrong[model.ID] = func(d *dungeon.Dungeon) dungeon.Answer {
				outcome, _ := model.Run(t.Context(), dungeon.Format(d), 1)
				return problem.Default().Claims(outcome.Stdout)[0]
			}
		}
	}
	if len(wrong) != 8 {
		t.Fatalf("%d wrong solvers, want 8", len(wrong))
	}
	for name, solve := range wrong {
		panel := panel{"bitset": solvers.Bitset, name: solve}
		crossCheck := func(d *dungeon.Dungeon) error { _, err := oracle.CrossCheck(d, panel); return err }
		result := prop.ForAll(func(d *dungeon.Dungeon) bool { return crossCheck(d) == nil }, dungeontest.Gopter(12)).Check(gopterParameters())
		if result.Passed() {
			t.Errorf("%s was not caught", name)
			continue
		}
		shrunk := result.Args[0].Arg.(*dungeon.Dungeon)
		found, _ := errors.AsType[*oracle.Disagreement](crossCheck(shrunk))
		if len(found.Wrong) != 1 || !strings.HasPrefix(found.Error(), "solver "+name+" is wrong") || !strings.HasSuffix(found.Error(), shrunk.String()) {
			t.Errorf("%s was reported as:\n%.300v", name, found)
		}
		if shrunk.Size().Cells() > 12 {
			t.Errorf("%s was shrunk only to\n%v", name, brief{shrunk})
		}
	}
}
