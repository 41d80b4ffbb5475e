package score

// The margins of the problem package format, version 2025-09: a limit is at least RightMargin
// times a right solution's time, and a slow solution takes at least SlowMargin times the limit.
const (
	RightMargin = 2
	SlowMargin  = 1.5
)

// A TimeLimit is a suggested limit on CPU time, the same for every language.
type TimeLimit struct {
	Millis       int64   `json:"suggested_ms"`
	SlowestRight *Timing `json:"slowest_right"`
	// FastestSlow is the fastest of the slow solutions that the limit rejects.
	FastestSlow *Timing `json:"fastest_slow,omitempty"`
	// TooClose are the slow solutions that no limit rejects with both margins.
	TooClose []*Timing `json:"too_close,omitempty"`
}

// A Timing is a solution's longest run.
type Timing struct {
	Solution  string `json:"solution"`
	CPUMillis int64  `json:"cpu_ms"`
	// Stopped says that the run was ended there, and would have taken longer.
	Stopped bool `json:"stopped,omitempty"`
}

// Timing returns the time of the longest run.
func (s *Solution) Timing() *Timing {
	return &Timing{s.Name, s.LongestMillis(), s.WasStopped()}
}

func slowestRight(solutions []*Solution) (slowest *Timing) {
	for _, s := range solutions {
		if s.IsRight() && (slowest == nil || s.LongestMillis() > slowest.CPUMillis) {
			slowest = s.Timing()
		}
	}
	return slowest
}

// WholeSecondsFor returns, in milliseconds, the least whole number of seconds that gives every right solution its margin.
func WholeSecondsFor(solutions []*Solution) int64 { return leastLimit(slowestRight(solutions), 1000) }

func leastLimit(right *Timing, step int64) int64 {
	if right == nil {
		return step
	}
	return max(1, (RightMargin*right.CPUMillis+step-1)/step) * step
}

// SuggestTimeLimit returns whole seconds, or tenths where that rejects more slow solutions.
// It returns nil if no solution is right.
func SuggestTimeLimit(solutions []*Solution) *TimeLimit {
	const tenth = 100
	right := slowestRight(solutions)
	if right == nil {
		return nil
	}
	limit := &TimeLimit{Millis: WholeSecondsFor(solutions), SlowestRight: right}
	for _, s := range solutions {
		if !s.IsOnlySlow() {
			continue
		}
		slow := s.Timing()
		switch most := int64(float64(slow.CPUMillis)/SlowMargin) / tenth * tenth; {
		case most < leastLimit(right, tenth):
			limit.TooClose = append(limit.TooClose, slow)
		case limit.FastestSlow == nil || slow.CPUMillis < limit.FastestSlow.CPUMillis:
			limit.Millis, limit.FastestSlow = min(limit.Millis, most), slow
		}
	}
	return limit
}
