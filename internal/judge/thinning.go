package judge

import (
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Some right solutions clear a million cells for every dungeon, however small. The
// plan's thousands of tiny dungeons would keep them busy for many minutes.

const (
	// A bulk file that would take longer than slowFile is thin to take thinnedFile.
	slowFile    = 2500 * time.Millisecond
	thinnedFile = 500 * time.Millisecond
)

// A setupCost estimates, from the runs so far, the time that even a tiny dungeon costs.
type setupCost struct {
	mu    sync.Mutex
	runs  map[int]time.Duration // the quickest, by number of dungeons
	limit time.Duration
}

func (c *setupCost) record(dungeons int, run verdict.Outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs == nil {
		c.runs = map[int]time.Duration{}
	}
	if quickest, seen := c.runs[dungeons]; !seen || run.CPU < quickest {
		c.runs[dungeons] = run.CPU
	}
	c.limit = run.TimeLimit
}

// perDungeon compares the longest file with the shortest, which stands for the start-up.
func (c *setupCost) perDungeon() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	fewest, most := plan.JudgeDungeons, 0
	for dungeons := range c.runs {
		fewest, most = min(fewest, dungeons), max(most, dungeons)
	}
	if most <= fewest {
		return 0
	}
	return (c.runs[most] - c.runs[fewest]) / time.Duration(most-fewest)
}

// isSlight reports whether so many tiny dungeons are known to need little of the time limit.
func (c *setupCost) isSlight(dungeons int) bool {
	each := c.perDungeon()
	c.mu.Lock()
	defer c.mu.Unlock()
	_, known := c.runs[plan.JudgeDungeons]
	return known && each*time.Duration(dungeons) < c.limit/5
}

// thin returns an even sample of a file that is too slow, and nil for any other.
func (c *setupCost) thin(file *plan.File) (sample []*dungeon.Dungeon) {
	all, each := file.Dungeons, c.perDungeon()
	if file.Own || len(all) <= plan.JudgeDungeons || each*time.Duration(len(all)) <= slowFile {
		return nil
	}
	count := max(int(thinnedFile/each), plan.FullSizeDungeons)
	for i := range count {
		sample = append(sample, all[i*len(all)/count])
	}
	return sample
}
