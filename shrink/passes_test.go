package shrink

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// A later pass makes up for a broken one, at a cost in runs, so each is tested on its own.

func parse(text string) candidate {
	file, err := dungeon.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return file
}

// line writes a file on one line, as parse takes it.
func line(file ...*dungeon.Dungeon) string {
	return strings.Join(strings.Fields(strings.TrimSuffix(string(dungeon.Format(file...)), "0 0 0\n")), " ")
}

func lines(dungeons iter.Seq[*dungeon.Dungeon]) (all []string) {
	for d := range dungeons {
		all = append(all, line(d))
	}
	return all
}

// corridor returns an empty row of n cells.
func corridor(n int) *dungeon.Dungeon {
	return geometry.Hollow(dungeon.Size{Levels: 1, Rows: 1, Cols: n}).Dungeon(dungeon.Point{}, dungeon.Point{Col: n - 1})
}

func box(rows, cols int) *dungeon.Dungeon {
	return geometry.Hollow(dungeon.Size{Levels: 1, Rows: rows, Cols: cols}).Dungeon(dungeon.Point{}, dungeon.Point{Col: 1})
}

// A trial is a shrinker that keeps every file that it runs.
type trial struct {
	*shrinker
	ran []candidate
}

func newTrial(t *testing.T, best candidate, batch bool, fails func(candidate) bool) *trial {
	s := &trial{shrinker: &shrinker{ctx: t.Context(), best: best, batch: batch, jobs: 1, runsLeft: 10_000, known: map[fileKey]bool{}}}
	s.predicate = func(c candidate) bool { s.ran = append(s.ran, c); return fails(c) }
	return s
}

func never(candidate) bool { return false }

func (s *trial) lengths() (lengths []int) {
	for _, c := range s.ran {
		lengths = append(lengths, len(c))
	}
	return lengths
}

func (s *trial) dungeons() int { return len(slices.Concat(s.ran...)) }

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func TestCutsGoFromBoldToFine(t *testing.T) {
	expect(t, "cuts of 1x2x5", slices.Collect(allCuts(dungeon.Size{Levels: 1, Rows: 2, Cols: 5})),
		"[{2 1 4} {2 0 4} {2 3 2} {2 1 2} {2 0 2} {1 1 1} {1 0 1} {2 4 1} {2 3 1} {2 2 1} {2 1 1} {2 0 1}]")
}

func TestACutKeepsTheOtherCellsAndBothEnds(t *testing.T) {
	d := parse("1 2 5 S.#.E #..#.")[0]
	for c, want := range map[cut]string{
		{2, 1, 2}: "1 2 3 S.E ##.", {2, 2, 1}: "1 2 4 S..E #.#.", {2, 3, 9}: "1 2 3 S.E #..", {2, 0, 9}: "1 2 1 S E",
		{2, 0, 2}: "1 2 3 S.E .#.", {1, 0, 1}: "1 1 5 S..#E", {0, 0, 1}: line(d), {2, 5, 1}: line(d), {2, 7, 1}: line(d),
	} {
		expect(t, fmt.Sprint("cut ", c), line(c.apply(d)), want)
	}
	// E gives way to S, and goes to the cell before it.
	expect(t, "both ends cut", line(cut{2, 2, 2}.apply(parse("1 1 6 ..SE..")[0])), "1 1 4 .ES.")
	expect(t, "one cell left", cut{2, 0, 1}.apply(corridor(2)) == nil, "true")
}

func TestCroppingComesFirstWithAndWithoutAMargin(t *testing.T) {
	expect(t, "crops", lines(cuts(parse("1 3 7 ....... #.#SE.. .....#.")[0]))[:2], "[1 1 2 SE 1 3 4 .... #SE. ...#]")
	expect(t, "at the edge", line(cropToEnds(parse("1 1 5 ...SE")[0], 1)), "1 1 3 .SE")
}

func TestTheSameCutIsMadeInEveryDungeon(t *testing.T) {
	var all []string
	for c := range cutsOfAll(parse("1 1 4 S.#E  1 1 2 ES")) {
		all = append(all, line(c...))
	}
	expect(t, "halving", all[2], "1 1 2 SE 1 1 2 ES")
	for c := range cutsOfAll(parse("1 2 2 S. .E  1 2 3 S.. ..E")) {
		expect(t, "the boldest", line(c...), "1 2 1 S E 1 2 1 S E")
		break
	}
}

func TestSimplificationsMoveTheEndsAndThenFillCells(t *testing.T) {
	expect(t, "of a row", strings.ReplaceAll(fmt.Sprint(lines(simplifications(parse("1 1 5 S.#.E")[0]))), "1 1 5 ", ""),
		"[S.E.# S.#E. #.S.E .S#.E S###E S##.E S.##E S.#.E S##.E S.##E S.#.E]")
	// Past 200 cells, the finest run is an eighth of the open cells.
	for cells, want := range map[int]string{200: "337", 201: "22"} {
		expect(t, fmt.Sprint("edits of ", cells, " cells"), len(lines(simplifications(corridor(cells)))), want)
	}
	expect(t, "approaches", approaches(dungeon.Point{Row: 8, Col: 3}, dungeon.Point{Row: 2, Col: 5}), "[{0 2 3} {0 5 3} {0 7 3} {0 8 5} {0 8 4}]")
}

func TestSmallerMeansCellsThenDungeonsThenOpenCellsThenDistance(t *testing.T) {
	ascending := []string{"1 1 3 S.E", "1 1 4 SE##", "1 1 4 S##E", "1 1 4 SE.#", "1 1 2 SE 1 1 2 SE", "1 1 5 SE###"}
	for i, a := range ascending {
		for j, b := range ascending {
			expect(t, a+" before "+b, isSmaller(parse(a), parse(b)), fmt.Sprint(i < j))
		}
	}
}

// needs fails on a file that has corridors of all the given lengths.
func needs(lengths ...int) func(candidate) bool {
	return func(c candidate) bool {
		return !slices.ContainsFunc(lengths, func(n int) bool { return !slices.ContainsFunc(c, corridor(n).Equal) })
	}
}

func corridors(from, to int) (file candidate) {
	for n := from; n <= to; n++ {
		file = append(file, corridor(n))
	}
	return file
}

func TestDungeonsAreDroppedInFewRuns(t *testing.T) {
	for _, c := range []struct {
		needed []int
		runs   string
	}{
		{[]int{2}, "[1]"},
		{[]int{12}, "[1 5 12 8 10 11 1]"},
		{[]int{11, 12}, "[1 5 12 8 10 11 1 2 1]"},
		{[]int{3, 7, 12}, "[1 5 12 8 10 11 1 2 6 6 9 9 7 7 5 4 3 3 2 2]"},
	} {
		s := newTrial(t, corridors(2, 21), false, needs(c.needed...))
		expect(t, "improved", s.dropDungeons(), "true")
		expect(t, fmt.Sprint("left of ", c.needed), len(s.best), fmt.Sprint(len(c.needed)))
		expect(t, fmt.Sprint("runs for ", c.needed), s.lengths(), c.runs)
		expect(t, "improved again", s.dropDungeons(), "false")
	}
}

func TestEverySmallerTinyDungeonIsTriedOnce(t *testing.T) {
	for _, c := range []struct {
		batch           bool
		best, maxCells  int
		dungeons, again string
	}{{true, 20, quickCells, "810", "4320"}, {true, 5, quickCells, "330", "0"}, {false, 20, quickCells, "0", "330"}, {false, 4, thoroughCells, "42", "0"}} {
		s := newTrial(t, candidate{corridor(c.best)}, c.batch, never)
		s.trySmallestDungeons(c.maxCells)
		expect(t, fmt.Sprintf("%+v", c), s.dungeons(), c.dungeons)
		s.ran, s.known = nil, map[fileKey]bool{}
		s.trySmallestDungeons(6)
		expect(t, fmt.Sprintf("%+v, then up to 6 cells", c), s.dungeons(), c.again)
	}
}

func TestEverySmallerTinyPairIsTried(t *testing.T) {
	// There are 6, 36 and 288 dungeons of 2, 3 and 4 cells. The least pairs run alone, and the others a split at a time.
	alone := strings.Repeat("2 ", 36)
	for best, want := range map[string]string{
		"1 1 2 SE 1 1 2 SE": "[]", "1 1 2 SE 1 1 3 S.E": "[" + strings.TrimSpace(alone) + "]",
		"1 1 4 S..E 1 1 4 S..E": "[" + alone + "432 432 3456 2592 3456]", "1 1 8 S......E": "[]",
	} {
		s := newTrial(t, parse(best), true, never)
		expect(t, "improved", s.trySmallestPairs(), "false")
		expect(t, best, s.lengths(), want)
	}
	s := newTrial(t, corridors(4, 5), false, never)
	s.trySmallestPairs()
	expect(t, "without batches", s.lengths(), "[]")
	for _, want := range []string{"1 1 2 SE 1 1 2 ES", "1 1 3 S#E 1 1 2 ES"} {
		s = newTrial(t, corridors(4, 5), true, func(c candidate) bool { return strings.Contains(line(c...), want) })
		expect(t, "improved", s.trySmallestPairs(), "true")
		expect(t, "the pair", line(s.best...), want)
	}
}

func TestSamplesCoverEachVolumeBelowTheBest(t *testing.T) {
	s := newTrial(t, candidate{corridor(13)}, true, never)
	s.leaveDeadEnd(0, 0)
	volumes, places := map[int]int{}, map[[2]int]bool{}
	for _, d := range slices.Concat(s.ran...) {
		if volumes[d.Size().Cells()]++; d.Size().Cells() == 9 {
			places[[2]int{d.Size().Index(d.Start()), d.Size().Index(d.Exit())}] = true
		}
		if rock := d.Size().Cells() - geometry.CountOpen(d); 2*rock >= d.Size().Cells() {
			t.Fatalf("a sample is half rock: %s", line(d))
		}
	}
	// Repeats are left out, and 11 cells make only a line.
	expect(t, "samples by volume", volumes, "map[9:659 10:758 12:793]")
	expect(t, "places of S and E in 9 cells", len(places), "72")

	for _, c := range []struct {
		best  candidate
		batch bool
		tries bool
	}{{candidate{box(3, 167)}, true, true}, {candidate{box(2, 251)}, true, false}, {corridors(9, 10), true, false}, {corridors(20, 20), false, false}} {
		s := newTrial(t, c.best, c.batch, func(candidate) bool { return true })
		expect(t, fmt.Sprint("sampling below ", geometry.TotalCells(c.best)), s.leaveDeadEnd(0, 0), fmt.Sprint(c.tries))
	}
}

func TestLuresComeSmallestFirstAndWithinTheSides(t *testing.T) {
	var sizes []dungeon.Size
	for c := range lures(30, 6) {
		sizes = append(sizes, c[0].Size())
	}
	expect(t, "sizes", slices.Compact(sizes), "[1x4x4 1x4x5 1x4x6 1x5x5 1x5x6]")
}

func each(file candidate) iter.Seq[candidate] { return slices.Chunk(file, 1) }

func TestABatchIsAtMostAJudgesFile(t *testing.T) {
	var large candidate
	for i := range 12 {
		large = append(large, geometry.WithCell(box(135, 200), dungeon.Point{Row: 1, Col: i}, false))
	}
	for want, file := range map[string]candidate{"[10 2]": large, "[5000 130]": slices.Collect(geometry.AllWithCells(2, 6))} {
		s := newTrial(t, candidate{box(200, 200)}, true, never)
		s.tryEach(each(file))
		expect(t, "batches", s.lengths(), want)
	}
}

func TestBatchesThatFailAsAWholeShrinkAndAreGivenUp(t *testing.T) {
	s := newTrial(t, candidate{box(200, 200)}, true, func(c candidate) bool { return len(c) >= 20 })
	expect(t, "improved", s.tryInBatches(each(slices.Collect(geometry.AllWithCells(2, 5)))), "false")
	expect(t, "batches", slices.DeleteFunc(s.lengths(), func(n int) bool { return n < 100 }), "[810 100 100 100]")
}

func TestStateInABatchLeadsToItsLastDungeons(t *testing.T) {
	for _, needed := range [][]int{{8, 9}, {7, 9}, {3, 9}} {
		s := newTrial(t, candidate{corridor(200)}, true, needs(needed...))
		expect(t, "improved", s.tryInBatches(each(corridors(2, 30))), "true")
		expect(t, "the witness", line(s.best...), line(corridor(needed[0]), corridor(needed[1])))
	}
}

func TestNothingIsRunTwiceOrPastTheLimit(t *testing.T) {
	for _, jobs := range []int{1, 3} {
		var runs atomic.Int32
		s := &shrinker{ctx: t.Context(), best: corridors(9, 9), jobs: jobs, runsLeft: 5, known: map[fileKey]bool{keyOf(corridors(3, 3)): false}}
		s.predicate = func(candidate) bool { runs.Add(1); return false }
		s.tryOneByOne(each(slices.Concat(corridors(2, 4), corridors(2, 4), corridors(9, 12))))
		expect(t, "runs and runs left", []int{int(runs.Load()), s.runsLeft}, "[2 3]")
		s.tryOneByOne(each(corridors(2, 8)))
		expect(t, "at the limit", []int{int(runs.Load()), s.runsLeft}, "[5 0]")
	}
}

// The runs are what a user waits for. A change in them is no fault, but should be meant.
func TestWhatMinimizeReachesAndWhatItCosts(t *testing.T) {
	has := func(is func(*dungeon.Dungeon) bool) func(candidate) bool {
		return func(c candidate) bool { return slices.ContainsFunc(c, is) }
	}
	wide := func(cells int) func(candidate) bool {
		return func(c candidate) bool { return len(c) == 1 && c[0].Size().Rows == 1 && c[0].Size().Cols >= cells }
	}
	for _, c := range []struct {
		name        string
		start       candidate
		fails       func(candidate) bool
		cells, runs [2]int // without batches, and with
	}{
		{"a tiny witness", corridors(30, 31), has(func(d *dungeon.Dungeon) bool { return d.Size().Cols == 31 || line(d) == "2 2 1 S # # E" }), [2]int{4, 4}, [2]int{323, 25}},
		{"a sampled witness", corridors(30, 30), has(func(d *dungeon.Dungeon) bool { return d.Size().Cols == 30 || min(d.Size().Rows, d.Size().Cols) == 3 }), [2]int{30, 9}, [2]int{381, 52}},
		{"state", corridors(5, 12), func(c candidate) bool {
			return len(c) > 1 && c[0].Size().Cols > 2 && c[0].Size().Cols < c[1].Size().Cols
		}, [2]int{7, 7}, [2]int{362, 81}},
		{"lined up", candidate{box(4, 9), box(4, 9)}, func(c candidate) bool { return len(c) == 2 && c[0].Size() == c[1].Size() && c[0].Size().Cells() > 5 }, [2]int{12, 12}, [2]int{370, 91}},
		{"hidden in a batch", corridors(200, 200), wide(10), [2]int{10, 10}, [2]int{365, 57}},
		{"hidden and large", corridors(201, 201), wide(10), [2]int{10, 201}, [2]int{365, 16}},
	} {
		for i, batch := range []bool{false, true} {
			got := Minimize(t.Context(), c.start, c.fails, Options{Batch: batch})
			expect(t, fmt.Sprintf("cells and runs for %s, batch %t", c.name, batch), []int{geometry.TotalCells(got.File), got.Runs}, fmt.Sprint([]int{c.cells[i], c.runs[i]}))
		}
	}
	expect(t, "no dungeons", Minimize(t.Context(), nil, never, Options{}), "{[] 0 false}")
}
