package dungeon_test

import (
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

func ExampleParse() {
	file, _ := dungeon.Parse([]byte("Sample Input\r\n1 2 3  s.#  #.e"))
	fmt.Print(file[0])
	_, err := dungeon.Parse([]byte("1 1 3\nS*E\n"))
	fmt.Println(err)
	// Output:
	// 1 2 3
	// S.#
	// #.E
	//
	// 0 0 0
	// line 2, dungeon 1: unknown cell "*" in column 2 of "S*E": cells are # . S and E
}

func ExampleGrid() {
	grid := dungeon.NewGrid(dungeon.Size{Levels: 2, Rows: 1, Cols: 2})
	grid.Set(dungeon.Point{Col: 1}, true)
	fmt.Print(grid.Dungeon(dungeon.Point{}, dungeon.Point{Level: 1, Col: 1}))
	// Output:
	// 2 1 2
	// S.
	//
	// #E
	//
	// 0 0 0
}
