// Package version names the build.
package version

import "runtime/debug"

const release = "0.1.0"

// String returns the release, and the commit if the build recorded one.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return release + " (" + setting.Value[:min(12, len(setting.Value))] + ")"
			}
		}
	}
	return release
}
