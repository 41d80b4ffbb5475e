// A right solution: breadth-first search on a flat grid inside a shell of rock.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var levels, rows, columns int
	for {
		if _, err := fmt.Fscan(in, &levels, &rows, &columns); err != nil || levels == 0 {
			return
		}
		width := columns + 2
		area := width * (rows + 2)
		cells := make([]byte, area*(levels+2))
		for i := range levels * rows {
			var row string
			if _, err := fmt.Fscan(in, &row); err != nil {
				return
			}
			copy(cells[(i/rows+1)*area+(i%rows+1)*width+1:], row)
		}
		fmt.Println(escape(cells, [6]int{1, -1, width, -width, area, -area}))
	}
}

func escape(cells []byte, moves [6]int) string {
	layer := []int{bytes.IndexByte(cells, 'S')}
	for minutes := 1; len(layer) > 0; minutes++ {
		var reached []int
		for _, cell := range layer {
			for _, move := range moves {
				switch cells[cell+move] {
				case 'E':
					return fmt.Sprintf("Escaped in %d minute(s).", minutes)
				case '.':
					cells[cell+move] = '#'
					reached = append(reached, cell+move)
				}
			}
		}
		layer = reached
	}
	return "Trapped!"
}
