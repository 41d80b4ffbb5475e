package dungeontest

import "time"

// SetFixTime changes how long CheckProgram looks for a fix, until restore is called.
func SetFixTime(limit time.Duration) (restore func()) {
	before := fixTime
	fixTime = limit
	return func() { fixTime = before }
}
