package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var golang = &language{
	name: "Go", extensions: []string{".go"},
	tool: &tool{
		names: []string{"go"}, install: "Go (https://go.dev/dl)",
		locate: []string{"env", "GOROOT"}, below: "bin/go", version: []string{"version"},
	},
	// One processor stops the collector from burning CPU time on every idle core.
	runtime: &runtimeTraits{cpuFactor: 1, memoryFactor: 1, extraMemory: 64 * mebibyte, env: []string{"GOMAXPROCS=1"}},
	trivial: "package main\n\nfunc main() {}\n",
	recipes: goRecipes, arguments: goArguments, launch: launchNative,
}

var goRelease = pattern(`go(1\.\d+)`)

// goRecipes builds a renamed copy in a module of its own, because the go
// command reads meaning into file names and enclosing modules.
func goRecipes(j *job) []recipe {
	module := "module solution\n"
	if release := goRelease().FindStringSubmatch(j.tool.version); release != nil {
		module += "go " + release[1] + "\n"
	}
	return []recipe{{file: "solution.go", extraFiles: map[string]string{"go.mod": module}}}
}

func goArguments(j *job, _ recipe, source, out string) proc.Spec {
	env := strings.Fields("GO111MODULE=on GOWORK=off GOTOOLCHAIN=local GOPROXY=off GOFLAGS=-mod=readonly GOOS= GOARCH= CGO_ENABLED=0")
	if j.cacheUnwritable {
		env = append(env, "GOCACHE="+filepath.Join(filepath.Dir(out), "gocache"))
	}
	args := slices.Concat([]string{"build", "-buildmode=exe", "-ldflags=-w", "-o", nativeProgram(out)},
		j.opts.Flags, []string{filepath.Base(source)})
	return proc.Spec{Args: args, Env: env, Dir: filepath.Dir(source)}
}
