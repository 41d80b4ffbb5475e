package proc

import (
	"sync/atomic"
	"time"
)

// usage is one sample of a running program and its descendants.
type usage struct {
	cpu    time.Duration
	memory int64
	asleep bool // it neither ran since the last sample, nor waits for a core or a disk
}

// stuckFactor bounds, in sleep allowances, a run that never sleeps and never
// runs either, as on a dead network drive.
const stuckFactor = 100

// meter adds up the samples of one run, and says when it is over a limit.
type meter struct {
	limits          Limits
	cpu             time.Duration
	peak            int64
	asleep, watched time.Duration
}

func (m *meter) record(u usage, elapsed time.Duration) {
	// A long gap means that the supervisor itself was starved or suspended,
	// and one sample says nothing about all that time.
	elapsed = min(elapsed, 3*sampleInterval)
	m.watched += elapsed
	if u.asleep {
		m.asleep += elapsed
	}
	m.cpu = max(m.cpu, u.cpu)
	m.peak = max(m.peak, u.memory)
}

func (m *meter) exceeded() Limit {
	allowance := m.limits.sleepAllowance()
	switch {
	case m.limits.Memory > 0 && m.peak > m.limits.Memory:
		return Memory
	case m.limits.CPU <= 0:
		return None
	case m.cpu > m.limits.CPU:
		return CPU
	case m.asleep > allowance || m.watched/stuckFactor > allowance:
		return Idle
	}
	return None
}

// watch follows a child until it exits or exceeds a limit, and then kills
// whatever is left of it.
func watch(c *child, limits Limits, stdout *cappedOutput, stopping *atomic.Bool) (Result, error) {
	m := meter{limits: limits}
	started := time.Now()
	lastSample := started
	var err error
	for m.exceeded() == None && !stdout.overflowed.Load() {
		var exited bool
		if exited, err = c.wait(sampleInterval - time.Since(lastSample)); exited || err != nil {
			break
		}
		if stopping.Load() {
			err = errStopping
			break
		}
		if now := time.Now(); now.Sub(lastSample) >= sampleInterval {
			m.record(c.sample(), now.Sub(lastSample))
			lastSample = now
		}
	}
	wall := time.Since(started)

	// The final figures also catch what happened between two samples.
	result := c.finish()
	m.record(usage{cpu: result.CPU, memory: result.PeakMemory}, 0)
	result.CPU, result.Wall, result.PeakMemory, result.Exceeded = m.cpu, wall, m.peak, m.exceeded()
	if stdout.overflowed.Load() || (result.Signal == "SIGXFSZ" && limits.Output > 0) {
		result.Exceeded = Output
	}
	return result, err
}
