package geometry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// directions name the Moves. Up leads to the next level of the file.
var directions = [6]string{"up", "down", "south", "north", "east", "west"}

// Direction names the move between two neighbours.
func Direction(from, to dungeon.Point) string {
	return directions[slices.Index(Moves[:], to.Add(Negate(from)))]
}

// Legs describes a path by its straight stretches, as in "east 2, up 1".
// After maxLegs of them it says how many more there are.
func Legs(path []dungeon.Point, maxLegs int) string {
	var legs []string
	for first := 0; first+1 < len(path); {
		direction, last := Direction(path[first], path[first+1]), first+1
		for last+1 < len(path) && Direction(path[last], path[last+1]) == direction {
			last++
		}
		legs, first = append(legs, fmt.Sprint(direction, " ", last-first)), last
	}
	if len(legs) > maxLegs+1 { // one more leg is shorter than saying so
		legs = append(legs[:maxLegs], fmt.Sprintf("and %d more turns", len(legs)-maxLegs))
	}
	return strings.Join(legs, ", ")
}
