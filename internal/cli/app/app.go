// Package app holds what both commands share: the exit statuses and the version.
package app

import "runtime/debug"

// The exit statuses.
const (
	ExitOK          = 0
	ExitFault       = 1   // the thing examined is at fault
	ExitTrouble     = 2   // the command could not do its job
	ExitInterrupted = 130 // what a shell reports after Ctrl-C
)

const release = "0.1.0"

// Version returns the release, and the commit if the build recorded one.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return release + " (" + setting.Value[:min(12, len(setting.Value))] + ")"
			}
		}
	}
	return release
}
