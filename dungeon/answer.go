package dungeon

import "strconv"

// An Answer is the least number of minutes from S to E, or Trapped.
type Answer int

// Trapped is the answer when no route leads from S to E.
const Trapped Answer = -1

// AppendLine appends the judge's line for the answer, newline included.
func (a Answer) AppendLine(dst []byte) []byte {
	if a == Trapped {
		return append(dst, "Trapped!\n"...)
	}
	dst = strconv.AppendInt(append(dst, "Escaped in "...), int64(a), 10)
	return append(dst, " minute(s).\n"...)
}

// String returns the judge's line for the answer, without the newline.
func (a Answer) String() string {
	line := a.AppendLine(nil)
	return string(line[:len(line)-1])
}
