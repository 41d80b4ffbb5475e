// A wrong solution. It passes the sample, and any file with a single dungeon:
// the queue is global, and an early exit leaves cells in it.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type point struct{ level, row, column int }

type visit struct {
	point
	minutes int
}

var (
	moves = []point{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}
	queue []visit
)

func escape(open map[point]bool, start, exit point) string {
	for queue = append(queue, visit{start, 0}); len(queue) > 0; {
		here := queue[0]
		if queue = queue[1:]; here.point == exit {
			return fmt.Sprintf("Escaped in %d minute(s).", here.minutes)
		}
		for _, move := range moves {
			if next := (point{here.level + move.level, here.row + move.row, here.column + move.column}); open[next] {
				open[next] = false
				queue = append(queue, visit{next, here.minutes + 1})
			}
		}
	}
	return "Trapped!"
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var size point
	for {
		if _, err := fmt.Fscan(in, &size.level, &size.row, &size.column); err != nil || size.level == 0 {
			return
		}
		open, places := map[point]bool{}, map[rune]point{}
		for i := range size.level * size.row {
			var row string
			if _, err := fmt.Fscan(in, &row); err != nil {
				return
			}
			for column, cell := range row {
				p := point{i / size.row, i % size.row, column}
				open[p], places[cell] = cell == '.' || cell == 'E', p
			}
		}
		fmt.Println(escape(open, places['S'], places['E']))
	}
}
