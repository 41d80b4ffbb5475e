package dungeon

// rowBlocks watches how blank lines divide the rows of a dungeon. Stray ones mean
// nothing, but equal blocks that cut through the levels suggest another dungeon
// than the header does.
type rowBlocks struct {
	lastRow       int // its line
	first, latest int // rows in the first block, once it has ended, and in the open one
	uneven        bool
}

func (b *rowBlocks) saw(line, rows int) {
	if b.latest > 0 && line > b.lastRow+1 {
		if b.first == 0 {
			b.first = b.latest
		}
		b.uneven, b.latest = b.uneven || b.latest != b.first, 0
	}
	b.latest, b.lastRow = b.latest+rows, line+rows-1
}

// contradict overlooks blocks of one row, which are doubled line ends.
func (b *rowBlocks) contradict(size Size) bool {
	return b.first > 1 && !b.uneven && b.latest == b.first && b.first%size.Rows != 0
}
