package dungeonfuzz_test

import (
	"bytes"
	"errors"
	"flag"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/leanovate/gopter"
	gopterGen "github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Rapid has the properties whose later draws depend on the dungeon, and the state
// machine. Gopter has those with fixed arguments, labelled clauses or explicit shrinking.

// TestMain fixes the seed of both. Explore with: go test . -rapid.seed=N -rapid.checks=10000
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "2251"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

// gopterParameters gives each property a source of its own.
func gopterParameters() *gopter.TestParameters {
	return gopter.DefaultTestParametersWithSeed(int64(flag.Lookup("rapid.seed").Value.(flag.Getter).Get().(uint64)))
}

func holds(t *testing.T, property gopter.Prop) {
	t.Helper()
	properties := gopter.NewProperties(gopterParameters())
	properties.Property(t.Name(), property)
	var report strings.Builder
	if !properties.Run(gopter.NewFormatedReporter(false, 1000, &report)) {
		t.Fatal(report.String())
	}
}

var judgeSized = dungeontest.Rapid(dungeon.JudgeSide)

func agreed(t interface{ Fatal(...any) }, d *dungeon.Dungeon) dungeon.Answer {
	answer, err := oracle.CrossCheck(d, solvers.All())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func drawCell(t *rapid.T, size dungeon.Size) dungeon.Point {
	return size.Point(rapid.IntRange(0, size.Cells()-1).Draw(t, "cell"))
}

// noLonger orders answers, with Trapped as the longest.
func noLonger(a, b dungeon.Answer) bool { return uint(a) <= uint(b) }

func TestSolversMatchTheCertificateAtEverySize(t *testing.T) {
	var fullSize, trapped, escaped int
	rapid.Check(t, func(t *rapid.T) {
		d := judgeSized.Draw(t, "dungeon")
		if agreed(t, d) == dungeon.Trapped {
			trapped++
		} else {
			escaped++
		}
		if d.Size() == geometry.Cube(dungeon.JudgeSide) {
			fullSize++
		}
	})
	if min(fullSize, trapped, escaped) < 5 {
		t.Errorf("drew %d full-size, %d trapped and %d escapable dungeons; want 5 of each", fullSize, trapped, escaped)
	}
}

func TestSolversMatchTheCertificateAtWordBoundaries(t *testing.T) {
	const maxCells = 30_000 // larger ones add time, not widths
	wide := dungeontest.Rapid(65).Filter(func(d *dungeon.Dungeon) bool { return d.Size().Cells() <= maxCells })
	widths := map[int]bool{}
	rapid.Check(t, func(t *rapid.T) {
		for _, d := range rapid.SliceOfN(wide, 5, 5).Draw(t, "dungeons") {
			agreed(t, d)
			widths[d.Size().Cols] = true
		}
	})
	for _, width := range []int{31, 32, 33, 63, 64, 65} {
		if !widths[width] {
			t.Errorf("no dungeon was %d wide", width)
		}
	}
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
	rapid.Check(t, func(t *rapid.T) {
		d := judgeSized.Draw(t, "dungeon")
		offset := drawCell(t, geometry.Cube(3))
		padded := geometry.SizeOf(geometry.Coords(geometry.PointOf(geometry.Sides(d.Size())).Add(offset).Add(drawCell(t, geometry.Cube(3)))))
		images := []*dungeon.Dungeon{geometry.WithEnds(d, d.Exit(), d.Start()), geometry.Pad(d, padded, offset)}
		for s := range geometry.Symmetry(geometry.Symmetries) {
			images = append(images, s.Apply(d))
		}
		// The solvers take turns, from a drawn start.
		all, want := solvers.All(), oracle.Certify(d).Answer()
		names, first := slices.Sorted(maps.Keys(all)), rapid.IntRange(0, 3).Draw(t, "solver")
		for i, image := range images {
			if name := names[(first+i)%len(names)]; all[name](image) != want {
				t.Fatalf("%s does not answer %v for the image\n%v", name, want, image)
			}
		}
	})
}

func TestOpeningNeverLengthensAndFillingNeverShortens(t *testing.T) {
	changed := 0
	rapid.Check(t, func(t *rapid.T) {
		d := judgeSized.Draw(t, "dungeon")
		proof, cell := oracle.Certify(d), drawCell(t, d.Size())
		if len(proof.Path) > 0 && rapid.Bool().Draw(t, "on the route") {
			cell = rapid.SampledFrom(proof.Path).Draw(t, "cell")
		}
		opened, filled := agreed(t, geometry.WithCell(d, cell, true)), agreed(t, geometry.WithCell(d, cell, false))
		if !noLonger(opened, proof.Answer()) || !noLonger(proof.Answer(), filled) {
			t.Fatalf("%v, but %v with %v open and %v with it filled", proof.Answer(), opened, cell, filled)
		}
		if opened != filled {
			changed++
		}
	})
	if changed == 0 {
		t.Error("no drawn cell mattered")
	}
}

func TestForgedCertificatesAreRejected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := judgeSized.Draw(t, "dungeon")
		truth := oracle.Certify(d)
		for range 10 {
			if forged := forge(t, d, truth); forged.Answer() != truth.Answer() && forged.Verify(d) == nil {
				t.Fatalf("a certificate for %v passed, but the answer is %v", forged.Answer(), truth.Answer())
			}
		}
	})
}

// forge makes a false claim, and mends the labels as far as it can to support it.
func forge(t *rapid.T, d *dungeon.Dungeon, truth *oracle.Certificate) *oracle.Certificate {
	forged := &oracle.Certificate{Path: slices.Clone(truth.Path), Labels: slices.Clone(truth.Labels)}
	switch kind := rapid.IntRange(0, 4).Draw(t, "forgery"); {
	case kind == 0 || len(truth.Path) == 0: // the true proof for a grid with no rock
		return oracle.Certify(geometry.Hollow(d.Size()).Dungeon(d.Start(), d.Exit()))
	case kind == 1: // the true proof for a grid with the route blocked
		return oracle.Certify(geometry.WithCell(d, rapid.SampledFrom(truth.Path).Draw(t, "blocked"), false))
	case kind == 2: // a step back and forth
		forged.Path = slices.Insert(forged.Path, 2, forged.Path[0], forged.Path[1])
	case kind == 3: // a jump
		skipped := rapid.IntRange(0, len(truth.Path)-1).Draw(t, "skipped")
		forged.Path = slices.Delete(forged.Path, skipped, skipped+1)
	default: // trapped
		forged.Path = nil
	}
	forged.Labels[d.Size().Index(d.Exit())] = int32(len(forged.Path) - 1)
	return forged
}

// The model is the certificate of each dungeon, taken when it was new.
func TestNoSolverKeepsStateBetweenDungeons(t *testing.T) {
	mostlySmall := rapid.OneOf(dungeontest.Rapid(8), dungeontest.Rapid(12), dungeontest.Rapid(8), dungeontest.Rapid(20))
	rapid.Check(t, func(t *rapid.T) {
		var seen []*dungeon.Dungeon
		var answers []dungeon.Answer
		solve := rapid.SampledFrom(slices.Sorted(maps.Keys(solvers.All()))).Draw(t, "solver")
		check := func(i int) {
			if got := solvers.All()[solve](seen[i]); got != answers[i] {
				t.Errorf("dungeon %d of the history: got %v, want %v", i, got, answers[i])
			}
		}
		add := func(d *dungeon.Dungeon) {
			seen, answers = append(seen, d), append(answers, oracle.Certify(d).Answer())
			check(len(seen) - 1)
		}
		add(judgeSized.Draw(t, "first"))
		t.Repeat(map[string]func(*rapid.T){
			"new":   func(t *rapid.T) { add(mostlySmall.Draw(t, "dungeon")) },
			"again": func(t *rapid.T) { check(rapid.IntRange(0, len(seen)-1).Draw(t, "which")) },
			"edit": func(t *rapid.T) {
				last := seen[len(seen)-1]
				cell := drawCell(t, last.Size())
				add(geometry.WithCell(last, cell, !last.Open(cell)))
			},
			"at once": func(*rapid.T) {
				var running sync.WaitGroup
				for i := max(0, len(seen)-3); i < len(seen); i++ {
					running.Go(func() { check(i) })
				}
				running.Wait()
			},
		})
	})
}

func TestAnswerIsBoundedAndHasTheManhattanParity(t *testing.T) {
	holds(t, prop.ForAll(func(d *dungeon.Dungeon) string {
		switch minutes, manhattan := int(agreed(t, d)), d.Start().Distance(d.Exit()); {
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
	}, dungeontest.Gopter(70), dungeontest.Gopter(dungeon.JudgeSide)))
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
				return verdict.Claims(outcome.Stdout)[0]
			}
		}
	}
	if len(wrong) != 8 {
		t.Fatalf("%d wrong solvers, want 8", len(wrong))
	}
	for name, solve := range wrong {
		panel := solvers.All()
		panel[name] = solve
		crossCheck := func(d *dungeon.Dungeon) error { _, err := oracle.CrossCheck(d, panel); return err }
		result := prop.ForAll(func(d *dungeon.Dungeon) bool { return crossCheck(d) == nil }, dungeontest.Gopter(12)).Check(gopterParameters())
		if result.Passed() {
			t.Errorf("%s was not caught", name)
			continue
		}
		shrunk := result.Args[0].Arg.(*dungeon.Dungeon)
		found, _ := errors.AsType[*oracle.Disagreement](crossCheck(shrunk))
		if len(found.Wrong) != 1 || !strings.HasPrefix(found.Error(), "solver "+name+" is wrong") || !strings.HasSuffix(found.Error(), shrunk.String()) {
			t.Errorf("%s was reported as:\n%v", name, found)
		}
		if shrunk.Size().Cells() > 12 {
			t.Errorf("%s was shrunk only to\n%v", name, shrunk)
		}
	}
}
