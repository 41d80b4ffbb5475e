package proc

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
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
	Path       string
	Args, Env  []string
	Dir        string
	Limits     Limits
	Stack      int64
	Confine    bool
	KeptStderr int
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
	dir := scratch
	if spec.Dir != "" {
		if dir, err = filepath.Abs(spec.Dir); err != nil {
			return request{}, err
		}
	}
	env := spec.Env
	if env == nil {
		env = os.Environ()
	}
	env = lastOfEachName(slices.Concat(env, []string{"TMPDIR=" + scratch, "TMP=" + scratch, "TEMP=" + scratch}))
	return request{
		Path: path, Args: spec.Args, Env: env, Dir: dir,
		Limits: spec.Limits, Stack: spec.Stack, Confine: spec.Confine, KeptStderr: spec.KeptStderr,
	}, nil
}

// lastOfEachName drops overridden variables, because getenv finds the first.
func lastOfEachName(env []string) []string {
	seen := make(map[string]bool, len(env))
	kept := make([]string, 0, len(env))
	for _, variable := range slices.Backward(env) {
		name, _, _ := strings.Cut(variable, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		if !seen[name] {
			seen[name] = true
			kept = append(kept, variable)
		}
	}
	slices.Reverse(kept)
	return kept
}
