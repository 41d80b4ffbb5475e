package oracle_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Every expected answer rests on Verify, so these tests try to get a false certificate past it.

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "2251"), flag.Set("rapid.checks", "300"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

// A forgery is a certificate that is being corrupted.
type forgery struct {
	oracle.Certificate
	d *dungeon.Dungeon
}

// spread turns a small number into an index, in steps long enough to reach the end of a large list.
func spread(n, length int) int { return n * max(1, length/40) % length }

func (f *forgery) cell(n int) dungeon.Point { return f.d.Size().Point(spread(n, f.d.Size().Cells())) }

// relabel changes the label of every cell.
func (f *forgery) relabel(change func(p dungeon.Point, label int32) int32) {
	for i, label := range f.Labels {
		f.Labels[i] = change(f.d.Size().Point(i%f.d.Size().Cells()), label)
	}
}

// relabelPast changes the labels beyond a plane, so that only one of the six moves shows it.
func (f *forgery) relabelPast(n int, change func(label int32) int32) {
	move, plane := geometry.Moves[n%6], f.cell(n/6)
	f.relabel(func(p dungeon.Point, label int32) int32 {
		if label != oracle.Unreached && p.Distance(plane.Add(move)) < p.Distance(plane) {
			return change(label)
		}
		return label
	})
}

// atStep edits the path at one of its cells.
func (f *forgery) atStep(n int, edit func(i int) []dungeon.Point) {
	if len(f.Path) > 0 {
		f.Path = edit(spread(n, len(f.Path)))
	}
}

// proveOther takes the true certificate of a dungeon with other ends or other rock.
func (f *forgery) proveOther(grid *dungeon.Grid, start, exit dungeon.Point) {
	if start != exit {
		f.Certificate = *oracle.Certify(grid.Dungeon(start, exit))
	}
}

// goRound takes a shortest route that may leave the grid.
func (f *forgery) goRound(int) {
	size, inward := f.d.Size(), dungeon.Point{Level: 1, Row: 1, Col: 1}
	grid := geometry.Hollow(dungeon.Size{Levels: size.Levels + 2, Rows: size.Rows + 2, Cols: size.Cols + 2})
	for p := range geometry.Cells(size) {
		grid.Set(p.Add(inward), f.d.Open(p))
	}
	proof := oracle.Certify(grid.Dungeon(f.d.Start().Add(inward), f.d.Exit().Add(inward)))
	f.relabel(func(p dungeon.Point, _ int32) int32 { return proof.Labels[grid.Size().Index(p.Add(inward))] })
	f.Path = nil
	for _, p := range proof.Path {
		f.Path = append(f.Path, p.Add(geometry.Negate(inward)))
	}
}

// corruptions each take a number that says where or how much.
var corruptions = []func(f *forgery, n int){
	// The claimed answer.
	func(f *forgery, _ int) { f.Path = nil },
	func(f *forgery, _ int) { f.proveOther(geometry.Hollow(f.d.Size()), f.d.Start(), f.d.Exit()) },
	func(f *forgery, n int) { f.proveOther(f.d.Grid(), f.cell(n), f.d.Exit()) },
	func(f *forgery, n int) { f.proveOther(f.d.Grid(), f.d.Start(), f.cell(n)) },
	func(f *forgery, n int) {
		f.proveOther(geometry.WithCell(f.d, f.cell(n), !f.d.Open(f.cell(n))).Grid(), f.d.Start(), f.d.Exit())
	},
	// The path.
	(*forgery).goRound,
	func(f *forgery, _ int) { slices.Reverse(f.Path) },
	func(f *forgery, n int) {
		f.atStep(n, func(i int) []dungeon.Point { return slices.Delete(f.Path, i, i+1) })
	},
	func(f *forgery, n int) {
		f.atStep(n, func(i int) []dungeon.Point { return slices.Insert(f.Path, i, f.Path[i]) })
	},
	func(f *forgery, n int) { // a step aside, perhaps into rock or out of the grid, and back
		f.atStep(n/6, func(i int) []dungeon.Point {
			return slices.Insert(f.Path, i, f.Path[i], f.Path[i].Add(geometry.Moves[n%6]))
		})
	},
	func(f *forgery, n int) {
		f.atStep(n/6, func(i int) []dungeon.Point { return slices.Replace(f.Path, i, i+1, f.Path[i].Add(geometry.Moves[n%6])) })
	},
	// The labels, S's among them.
	func(f *forgery, n int) {
		f.Labels = append(f.Labels, oracle.Unreached, 0)[:max(0, len(f.Labels)+[]int{-99, -1, 1}[n%3])]
	},
	func(f *forgery, n int) {
		f.relabel(func(p dungeon.Point, label int32) int32 {
			if p == f.cell(n/7) {
				return []int32{oracle.Unreached, 0, label - 1, label + 1, label + 2, math.MinInt32, math.MaxInt32}[n%7]
			}
			return label
		})
	},
	func(f *forgery, n int) { // all shifted, S's too
		f.relabel(func(_ dungeon.Point, label int32) int32 {
			if label == oracle.Unreached {
				return label
			}
			return label + []int32{1, 2, -2, -3}[n%4]
		})
	},
	func(f *forgery, n int) { // a search that gave up, or never began
		f.relabel(func(_ dungeon.Point, label int32) int32 {
			if int(label) >= n%8 {
				return oracle.Unreached
			}
			return label
		})
	},
	func(f *forgery, n int) { f.relabelPast(n, func(int32) int32 { return oracle.Unreached }) },
	func(f *forgery, n int) { f.relabelPast(n, func(label int32) int32 { return label + 1 }) },
	func(f *forgery, n int) { f.relabelPast(n, func(label int32) int32 { return label + 2 }) },
}

// coverUps make the path and the label of E agree again, as far as they can.
var coverUps = []func(f *forgery){
	func(*forgery) {},
	func(f *forgery) {
		f.relabel(func(_ dungeon.Point, label int32) int32 { return min(label, int32(f.Answer())) })
	},
	func(f *forgery) {
		if exit := f.d.Size().Index(f.d.Exit()); exit < len(f.Labels) {
			f.Labels[exit] = int32(f.Answer())
		}
	},
	func(f *forgery) {
		if exit := f.d.Size().Index(f.d.Exit()); exit >= len(f.Labels) || f.Labels[exit] < 0 {
			f.Path = nil
		} else if len(f.Path) >= 2 && int(f.Labels[exit]) == len(f.Path)+1 {
			f.Path = slices.Insert(f.Path, 0, f.Path[0], f.Path[1])
		}
	},
}

// keepsTheRules states Verify's rules again, with none of its code. A rule that is loosened
// may stay harmless until another is, so each is held on its own.
func keepsTheRules(c *oracle.Certificate, d *dungeon.Dungeon) bool {
	size := d.Size()
	label := func(p dungeon.Point) int { return int(c.Labels[size.Index(p)]) }
	if len(c.Labels) != size.Cells() || label(d.Start()) != 0 || label(d.Exit()) != int(c.Answer()) {
		return false
	}
	for p := range geometry.Cells(size) {
		for _, move := range geometry.Moves {
			if q := p.Add(move); label(p) != -1 && d.Open(q) && (label(q) == -1 || label(q)-label(p) > 1) {
				return false
			}
		}
	}
	at := d.Start()
	for i, p := range c.Path {
		if !d.Open(p) || p.Distance(at) != min(i, 1) {
			return false
		}
		at = p
	}
	return len(c.Path) == 0 || at == d.Exit()
}

// attack corrupts d's certificate by a script of byte pairs, each a corruption and its
// number, and holds Verify to the result under every cover-up. It counts those accepted.
func attack(d *dungeon.Dungeon, script []byte) (accepted int, err error) {
	corrupt := forgery{*oracle.Certify(d), d}
	for ; len(script) >= 2; script = script[2:] {
		corruptions[int(script[0])%len(corruptions)](&corrupt, int(script[1]))
	}
	truth := solvers.Queue(d)
	for _, coverUp := range coverUps {
		f := forgery{oracle.Certificate{Path: slices.Clone(corrupt.Path), Labels: slices.Clone(corrupt.Labels)}, d}
		coverUp(&f)
		switch refusal := f.Verify(d); {
		case refusal == nil && f.Answer() != truth:
			return 0, fmt.Errorf("Verify accepted %q, but the answer is %q: %.600s for\n%.200v", f.Answer(), truth, fmt.Sprintf("%+v", f.Certificate), d)
		case (refusal == nil) != keepsTheRules(&f.Certificate, d):
			return 0, fmt.Errorf("Verify returned %v, against its rules: %.600s for\n%.200v", refusal, fmt.Sprintf("%+v", f.Certificate), d) //nolint:errorlint // it may be nil
		case refusal == nil:
			accepted++
		}
	}
	return accepted, nil
}

// smallDungeon has sides of up to 4, and rock for each set bit.
func smallDungeon(sides, start, exit uint8, rock uint64) *dungeon.Dungeon {
	size := dungeon.Size{Levels: 1 + int(sides>>4&3), Rows: 1 + int(sides>>2&3), Cols: 1 + int(sides&3)}
	size.Cols += max(0, 2-size.Cells())
	grid, first := dungeon.NewGrid(size), int(start)%size.Cells()
	for i := range size.Cells() {
		grid.Set(size.Point(i), rock>>i&1 == 0)
	}
	return grid.Dungeon(size.Point(first), size.Point((first+1+int(exit)%(size.Cells()-1))%size.Cells()))
}

func TestACorruptCertificatePassesOnlyWithTheTrueAnswer(t *testing.T) {
	var accepted, tried int
	rapid.Check(t, func(t *rapid.T) {
		d := smallDungeon(rapid.ByteMax(63).Draw(t, "sides"), rapid.Byte().Draw(t, "S"), rapid.Byte().Draw(t, "E"), rapid.Uint64().Draw(t, "rock"))
		script, first := rapid.SliceOfN(rapid.Byte(), 0, 4).Draw(t, "script"), rapid.Byte().Draw(t, "first number")
		// After the drawn corruptions comes each one in turn.
		for i := range len(corruptions) * 7 {
			count, err := attack(d, append(slices.Clip(script[:len(script)&^1]), byte(i/7), first+byte(i%7)))
			if err != nil {
				t.Fatal(err)
			}
			accepted, tried = accepted+count, tried+len(coverUps)
		}
	})
	if accepted < tried/20 || accepted > tried/2 {
		t.Errorf("%d of %d corrupt certificates were harmless; want many of both kinds", accepted, tried)
	}
}

func TestCorruptionsAreSeenFarFromTheStart(t *testing.T) {
	for _, family := range []string{"longest", "loops"} {
		generator, err := gen.New(1, gen.Options{Families: []string{family}, Size: geometry.Cube(12)})
		if err != nil {
			t.Fatal(err)
		}
		d := generator.Next()
		for i := range len(corruptions) * 4 {
			if _, err := attack(d, []byte{byte(i / 4), []byte{38, 150, 229, 237}[i%4]}); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func FuzzVerify(f *testing.F) {
	for i := range byte(len(corruptions)) {
		f.Add(uint8(0b01_10_10), i, 5*i, uint64(0x1210), []byte{i, 3 * i})
		f.Add(uint8(0b00_01_11), uint8(0), uint8(2), uint64(0x22), []byte{i, i, 1, 0})
	}
	f.Fuzz(func(t *testing.T, sides, start, exit uint8, rock uint64, script []byte) {
		const mostBytes = 16 // more corruptions only bury the proof
		if _, err := attack(smallDungeon(sides, start, exit, rock), script[:min(len(script), mostBytes)]); err != nil {
			t.Fatal(err)
		}
	})
}
