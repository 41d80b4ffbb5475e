//go:build unix && !linux

package proc

import (
	"strconv"
	"strings"
	"time"
)

var psArgs = []string{"-A", "-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state="}

// groupUsage adds up one process group's rows in the output of ps.
func groupUsage(table string, group int) usage {
	var u usage
	found, busy := false, false
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		if len(fields) != 4 || fields[0] != strconv.Itoa(group) {
			continue
		}
		kibibytes, _ := strconv.ParseInt(fields[1], 10, 64) // a zombie may show a dash
		u.memory += kibibytes << 10
		u.cpu += parseClock(fields[2])
		found, busy = true, busy || strings.ContainsAny(fields[3][:1], "RUD")
	}
	u.asleep = found && !busy
	return u
}

// parseClock reads [hours:]minutes:seconds.hundredths, with a comma in some locales.
func parseClock(text string) time.Duration {
	var seconds float64
	for part := range strings.SplitSeq(strings.ReplaceAll(text, ",", "."), ":") {
		n, _ := strconv.ParseFloat(part, 64)
		seconds = 60*seconds + n
	}
	return time.Duration(seconds * float64(time.Second))
}
