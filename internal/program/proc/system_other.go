//go:build !linux

package proc

import "os"

// Unconfined returns "" if [Spec.Confine] has its full effect on this machine,
// and otherwise one sentence that says what a solution can still do.
func Unconfined() string {
	return "Only Linux has Landlock, so solutions run unconfined here: they can change your files and use the network."
}

func ownExecutable() (string, error) { return os.Executable() }

// createSharedFile returns a file and a path by which another process opens it.
func createSharedFile(folder, name string) (*os.File, string, error) {
	return createFileIn(folder, name)
}
