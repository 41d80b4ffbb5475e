package plan

import (
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Fresh returns the nth file of the endless stream that follows the fixed plan.
// It takes turns between sizes, and favours the families that are cheap to make,
// so that the time goes to the solution.
func Fresh(seed uint64, n, maxSide int) *File {
	const cheap = "noise,noise,noise,trapped,boundary,rooms,sealed,last-cell,row-end,level-end,top-bottom,twice,early-exit"
	large := max(1, 30*dungeon.JudgeSide*dungeon.JudgeSide/(maxSide*maxSide))
	r := [...]recipe{
		{maxSide: 6, cases: 500},
		{families: cheap, maxSide: maxSide, cases: large, full: true},
		{maxSide: maxSide, cases: 3 * large},
		{families: cheap, maxSide: maxSide, cases: large, full: true},
		{families: cheap, maxSide: maxSide, cases: 3 * large},
	}[n%5]
	// The fixed plan's seeds are below 1000 times the user's; these are far from them.
	own := (seed+1)<<32 + uint64(n)
	return &File{Test: verdict.NewTest(r.dungeons(own)...), Name: fmt.Sprint("fresh-", n+1), Command: r.command(own, r.cases)}
}
