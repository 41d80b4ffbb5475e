package judge

import (
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

// Some right solutions clear a million cells for every dungeon, however small. The
// plan's thousands of tiny dungeons would keep them busy for many minutes.

const (
	// A bulk file that would take longer than slowFile is thinned to take thinnedFile.
	slowFile    = 2500 * time.Millisecond
	thinnedFile = 500 * time.Millisecond
)

// A pace is what the runs so far say that a dungeon costs at the least.
type pace struct {
	mu   sync.Mutex
	runs map[int]time.Duration // the quickest, by number of dungeons
}

func (p *pace) saw(dungeons int, cpu time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.runs == nil {
		p.runs = map[int]time.Duration{}
	}
	if quickest, seen := p.runs[dungeons]; !seen || cpu < quickest {
		p.runs[dungeons] = cpu
	}
}

// perDungeon compares the longest file with the shortest, which stands for the start-up.
func (p *pace) perDungeon() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	fewest, most := plan.JudgeDungeons, 0
	for dungeons := range p.runs {
		fewest, most = min(fewest, dungeons), max(most, dungeons)
	}
	if most <= fewest {
		return 0
	}
	return (p.runs[most] - p.runs[fewest]) / time.Duration(most-fewest)
}

// thinned returns an even spread of a file that is too slow, and nil for any other.
func (p *pace) thinned(file *plan.File) (spread []*dungeon.Dungeon) {
	all, each := file.Dungeons, p.perDungeon()
	if file.Own || len(all) <= plan.JudgeDungeons || each*time.Duration(len(all)) <= slowFile {
		return nil
	}
	count := max(int(thinnedFile/each), plan.FullSizeDungeons)
	for i := range count {
		spread = append(spread, all[i*len(all)/count])
	}
	return spread
}
