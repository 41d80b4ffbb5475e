package lang

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// tool says how to find a compiler or an interpreter.
type tool struct {
	variable string   // an environment variable that overrides names
	names    []string // tried on the PATH in order
	install  string   // what to install if none is there

	// locate are arguments that make the tool print where it really is, and
	// below is the path from there to its program. Going round a version
	// manager's shim saves tens of milliseconds a run.
	locate []string
	below  string
	// version are arguments that print the version, where that is quick.
	version []string
	// needsVersion rejects a tool that prints none.
	needsVersion bool
}

// installation is a tool as found on this machine.
type installation struct {
	command  []string
	version  string
	identity string // changes when the tool does
}

// installations remembers the answers of tools for the life of the process.
var installations sync.Map

func (t *tool) find(ctx context.Context) (*installation, error) {
	if value := strings.TrimSpace(os.Getenv(t.variable)); value != "" {
		words := []string{value}
		if _, err := exec.LookPath(value); err != nil { // not one path with spaces, but "ccache g++"
			if split, err := proc.SplitWords(value); err == nil && len(split) > 0 {
				words = split
			}
		}
		found, err := t.inspect(ctx, words)
		if err != nil {
			return nil, fmt.Errorf("%s=%s: %w", t.variable, value, err)
		}
		return found, nil
	}
	problem := fmt.Errorf("%s is not on the PATH", t.names[0])
	for _, name := range t.names {
		if _, err := exec.LookPath(name); err != nil {
			continue
		}
		found, err := t.inspect(ctx, []string{name})
		if err == nil || ctx.Err() != nil {
			return found, err
		}
		problem = err
	}
	return nil, fmt.Errorf("%w: install %s", problem, t.install)
}

func (t *tool) inspect(ctx context.Context, words []string) (*installation, error) {
	path, err := exec.LookPath(words[0])
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	found := &installation{command: append([]string{path}, words[1:]...)}
	key := fmt.Sprintf("%p %q", t, found.command)
	if known, ok := installations.Load(key); ok {
		return known.(*installation), nil
	}

	if t.locate != nil {
		home, err := ask(ctx, found.command, t.locate)
		if err != nil {
			return nil, err
		}
		if program, err := exec.LookPath(filepath.Join(home, t.below)); err == nil && filepath.IsAbs(program) {
			found.command[0] = program
		}
	}
	if t.version != nil {
		if found.version, err = ask(ctx, found.command, t.version); err != nil {
			return nil, err
		}
		if found.version == "" && t.needsVersion {
			return nil, fmt.Errorf("%s is incomplete", path)
		}
	}
	info, err := os.Stat(found.command[0])
	if err != nil {
		return nil, err
	}
	found.identity = fmt.Sprintf("%q %q %d %d", found.command, found.version, info.Size(), info.ModTime().UnixNano())
	installations.Store(key, found)
	return found, nil
}

// ask runs a tool with harmless arguments and returns what it printed.
func ask(ctx context.Context, command, args []string) (string, error) {
	bounded, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(bounded, command[0], command[1:]...)
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN=local") // a go.mod nearby must not start a download
	cmd.WaitDelay = time.Second
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		complaint, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return "", fmt.Errorf("%s does not work (%w) %s", command[0], err, complaint)
	}
	return strings.TrimSpace(string(out)), nil
}
