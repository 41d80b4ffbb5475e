package dungeontest

import (
	"errors"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A goroutine cannot be stopped. A call that runs away is reported as it stands,
// with no shrinking, since every further try would leave another one running.

const (
	tick = 50 * time.Millisecond
	// runawayBytes is thousands of times what a search of 27,000 cells needs.
	runawayBytes = 1 << 30
	// Other tests may be allocating too, so the heap counts only against a call this long.
	runawayTime = 500 * time.Millisecond
)

// await counts ticks rather than time, so that a pause in a debugger is not a hang.
func (f *function) await(done <-chan verdict.Outcome) (verdict.Outcome, error) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var call *[]byte
	var waited time.Duration
	var heapBefore int64
	for {
		select {
		case outcome := <-done:
			return outcome, nil
		case <-ticker.C:
		}
		if current := f.current.Load(); current != call || current == nil {
			call, waited, heapBefore = current, 0, heapBytes()
		}
		switch waited += tick; {
		case call == nil:
			continue
		case waited >= f.callLimit || !f.deadline.IsZero() && time.Now().After(f.deadline):
			f.abandon(*call, verdict.TLE, fmt.Sprintf("it has not returned after %v on this input", waited))
		case waited >= runawayTime && heapBytes()-heapBefore > runawayBytes:
			f.abandon(*call, verdict.MLE, fmt.Sprintf("it has taken over %d MB and not returned on this input", runawayBytes>>20))
		default:
			continue
		}
		go guardMemory(done, f.abandoned)
		return verdict.Outcome{}, f.abandoned
	}
}

func (f *function) abandon(input []byte, stopped verdict.Verdict, detail string) {
	file, _ := dungeon.Parse(input) // see answer
	test := verdict.NewCertifiedTest(file...)
	f.abandoned = errors.New(report(f.recordOf(test, test.Judge(verdict.Outcome{Stopped: stopped, Detail: detail}))))
}

// guardMemory ends the test binary before an abandoned call can exhaust the machine.
func guardMemory(done <-chan verdict.Outcome, cause error) {
	for limit := heapBytes() + 2*runawayBytes; heapBytes() < limit; {
		select {
		case <-done:
			return
		case <-time.After(tick):
		}
	}
	panic(fmt.Sprint("dungeontest: the solver is still allocating: ", cause))
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
