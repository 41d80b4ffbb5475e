// Package solvers has four shortest-path solvers for a dungeon.
//
// They share no search or neighbour code, on purpose: one bug cannot hide in all
// four. Each is safe for concurrent use and leaves the dungeon unchanged.
// [Bitset] is the fastest; the others are plain, to check it against.
package solvers

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// All returns the solvers by name: queue, bidirectional, bitset and dijkstra.
func All() map[string]func(*dungeon.Dungeon) dungeon.Answer {
	return map[string]func(*dungeon.Dungeon) dungeon.Answer{
		"queue":         Queue,
		"bidirectional": Bidirectional,
		"bitset":        Bitset,
		"dijkstra":      Dijkstra,
	}
}

// resize returns n elements of any value, in the memory of buffer if it has room.
func resize[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }
