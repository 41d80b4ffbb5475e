// Package dungeonfuzz is the root of a fuzz and property-testing harness for the
// contest problem "Dungeon Master": the shortest way out of a 3D grid.
//
// To test a solver of your own, start with package dungeontest. The others are
// dungeon (the grid and the file format), solvers, oracle (answers with proofs),
// gen (seeded dungeons) and shrink. The commands are cmd/dungeonfuzz and cmd/gen.
package dungeonfuzz

import (
	"embed"
	"io/fs"
)

//go:embed examples
var examples embed.FS

// Examples returns the example solutions, in folders named for their verdicts:
// accepted, wrong_answer and so on.
func Examples() fs.FS {
	folder, _ := fs.Sub(examples, "examples") // Sub fails only on a malformed name
	return folder
}
