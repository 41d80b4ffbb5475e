package gen_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
)

// Users keep seeds. A change that moves one of these hashes breaks that promise.
var golden = map[string]string{
	"answer":           "bc0b24bcb433",
	"astar-far-lure":   "9de2db2480ba",
	"astar-lure":       "578f5cff35e8",
	"boundary":         "8b4d24ff8e38",
	"dfs-lure":         "7a3d0d8e5ea7",
	"diagonal":         "a861e065f474",
	"each-axis":        "4cfe58d51a2f",
	"early-exit":       "f6bdf46a8605",
	"empty":            "68ed89bedc4f",
	"exhaustive":       "eef4b0b30c39",
	"far-room":         "2d80d4d07606",
	"greedy-lure":      "7be5eefedaa2",
	"large-then-small": "908d38213e75",
	"last-cell":        "1086e7c42a4c",
	"level-end":        "b9db9d07ee56",
	"longest":          "617334d48be4",
	"loops":            "21669c57f31e",
	"maze":             "3fff83d00e4d",
	"meeting":          "92b4fea8252d",
	"mix":              "4fc8aaaca9d1",
	"most-paths":       "75c513efab96",
	"noise":            "9188ad75842d",
	"one-row":          "ee912f8ec7f8",
	"percolation":      "c85bf96a8370",
	"requeue-lure":     "2afa2d381f96",
	"rock":             "e95ef7a292a8",
	"rooms":            "eb8fbc427afa",
	"round-answer":     "dbe67ccef27b",
	"row-end":          "4f0694c5d5f3",
	"sealed":           "f2145f4a041c",
	"serpentine":       "159351c8f6ee",
	"sides":            "da57cd3441d2",
	"six-ways":         "d0f8b240cc5b",
	"small-then-large": "2842a9d3a3dc",
	"thin":             "d1285c43562c",
	"top-bottom":       "a9da1fc6914d",
	"trapped":          "51dcb142ea72",
	"twice":            "590700ef07ac",
	"overflow":         "e81663bab35f",
	"widest":           "8c1bc3a3c25d",
}

func TestSeedsGiveTheSameBytesForEver(t *testing.T) {
	rock := 0.3
	files := map[string][]*dungeon.Dungeon{
		"mix":        take(t, 1, 300, gen.Options{}),
		"rock":       take(t, 2, 20, gen.Options{Rock: &rock}),
		"answer":     slices.Concat(take(t, 3, 20, gen.Options{Answer: 17}), take(t, 3, 2, gen.Options{Answer: 9999})),
		"exhaustive": slices.Collect(gen.Exhaustive(6)),
	}
	for _, family := range gen.Families() {
		for _, opts := range []gen.Options{{}, {MaxSide: 7}, {Size: size(3, 11, 70)}} {
			opts.Families = []string{family.Name}
			files[family.Name] = append(files[family.Name], take(t, 4, 6, opts)...)
		}
	}
	for name, file := range files {
		if hash := fmt.Sprintf("%.6x", sha256.Sum256(dungeon.Format(file...))); hash != golden[name] {
			t.Errorf("%q: %q, want %q", name, hash, golden[name])
		}
	}
}
