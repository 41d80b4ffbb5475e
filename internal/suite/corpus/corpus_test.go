package corpus

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

func TestSavedCorporaKeepTheirMeaning(t *testing.T) {
	if got, want := decode(0, 0, 1, 2, 1, 3, []byte{0b01_0100}).String(), "1 2 3\n.S#\n.#E\n\n0 0 0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	hash := sha256.New()
	for shape := range 256 {
		fmt.Fprint(hash, Entry{uint8(shape), uint8(shape * 7), uint8(shape / 3), uint8(shape % 11), uint16(shape * 257), 9, uint16(shape % 3 * shape * 99), []byte("rock")}.Dungeons())
		fmt.Fprint(hash, decode(uint8(shape), 0, 0, 0, 0, 0, nil))
	}
	if got, want := fmt.Sprintf("%.6x", hash.Sum(nil)), "dcef266109c8"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnyDungeonCanBeSpelledOut(t *testing.T) {
	generator, _ := gen.New(1, gen.Options{})
	for _, d := range generator.Take(50) {
		if got := entryOf(d).Dungeons(); len(got) != 1 || !got[0].Equal(d) {
			t.Fatalf("got %v, want %v", got, d)
		}
	}
}

func TestTilingGivesEachCellItsBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		size := dungeon.Size{Levels: 1 + random.IntN(6), Rows: 1 + random.IntN(6), Cols: 2 + random.IntN(29)}
		bits := make([]byte, 1+random.IntN(size.Cells()))
		for i := range bits {
			bits[i] = byte(random.Uint32())
		}
		grid := tiled(size, bits)
		for i := range size.Cells() {
			if rock := bits[i/8%len(bits)]>>(i%8)&1 != 0; grid.Open(size.Point(i)) == rock {
				t.Fatalf("%v tiled with %x: cell %d is wrong", size, bits, i)
			}
		}
	}
}

func TestMutantsChangeEveryArgumentAndSpareTheirSeed(t *testing.T) {
	random, seed := rand.New(rand.NewPCG(2, 2)), Entry{Cells: make([]byte, 1, 8)}
	changed := map[int]bool{}
	for range 200 {
		for i, arg := range seed.Mutant(random).Args() {
			if fmt.Sprint(arg) != fmt.Sprint(seed.Args()[i]) {
				changed[i] = true
			}
		}
	}
	if len(changed) != len(seed.Args()) || slices.Max(seed.Cells[:8]) != 0 {
		t.Errorf("changed the arguments %v, and left the seed's bytes as %v", changed, seed.Cells[:8])
	}
}

func TestSeedsCatchANearlyRightAStar(t *testing.T) {
	for _, model := range bugs.All() {
		catches := func(seed Entry) bool { return model.CaughtBy(verdict.NewTest(seed.Dungeons()...)) }
		if strings.HasPrefix(model.ID, "astar-") && !slices.ContainsFunc(Seeds()[148:], catches) {
			t.Errorf("%s passes the lures", model.ID)
		}
	}
}

func TestSeedsReachTheExtremes(t *testing.T) {
	var wide, long int
	for _, seed := range Seeds() {
		for _, d := range seed.Dungeons() {
			proof := oracle.Certify(d)
			if slices.Max(proof.Layers()) > 8000 {
				wide++
			}
			if proof.Answer() > 13_000 {
				long++
			}
		}
	}
	if wide < 12 || long < 2 {
		t.Errorf("%d seeds have a layer of over 8,000 cells and %d an answer over 13,000; want 12 and 2", wide, long)
	}
}
