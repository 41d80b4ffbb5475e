// Package exit holds the exit statuses that both commands share.
package exit

// The exit statuses.
const (
	OK = 0
	// Fault: the thing examined is at fault.
	Fault = 1
	// Trouble: the command could not do its job.
	Trouble = 2
	// Interrupted is what a shell reports for a command that Ctrl-C ended.
	Interrupted = 130
)
