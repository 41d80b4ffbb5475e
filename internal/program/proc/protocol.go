package proc

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// The main process and a supervisor exchange gob values over the supervisor's
// standard streams: one greeting, then a response to each request. Closing the
// request stream tells the supervisor to kill, clean up and exit, which is why
// cancelling, closing and the death of the main process all work alike.
//
// A program's input and output pass through two shared files instead, so that
// the supervisor's memory does not grow with them.

// supervisorFlag, as the only argument, turns any binary that imports this
// package into a supervisor.
const supervisorFlag = "--dungeonfuzz-supervisor"

// scratchName is the scratch folder's name in a supervisor's own folder.
const scratchName = "work"

type greeting struct {
	Folder, InputPath, OutputPath string
	Err                           string
}

type request struct {
	Spec        // without Stdin, and with Dir and Env resolved
	Path string // of the program
}

type response struct {
	Result     Result // without Stdout
	OutputSize int64
	Err        string
}

// newRequest resolves all that depends on this process's PATH, environment
// and working directory.
func newRequest(spec Spec, scratch string) (request, error) {
	if len(spec.Args) == 0 {
		return request{}, errors.New("no program to run")
	}
	path, err := exec.LookPath(spec.Args[0])
	if err != nil {
		return request{}, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return request{}, err
	}
	if spec.Dir, err = filepath.Abs(cmp.Or(spec.Dir, scratch)); err != nil {
		return request{}, err
	}
	if spec.Env == nil {
		spec.Env = os.Environ()
	}
	// Environ drops overridden variables, which matters because getenv finds the first.
	cmd := exec.Cmd{Env: slices.Concat(spec.Env, []string{"TMPDIR=" + scratch, "TMP=" + scratch, "TEMP=" + scratch})}
	spec.Env, spec.Stdin = cmd.Environ(), nil
	return request{spec, path}, nil
}
