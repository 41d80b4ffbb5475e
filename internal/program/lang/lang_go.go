package lang

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var golang = &language{
	name: "Go", extensions: []string{".go"},
	tool: &tool{
		names: []string{"go"}, install: "Go (https://go.dev/dl)",
		locate: []string{"env", "GOROOT"}, below: "bin/go", version: []string{"version"},
	},
	// One processor stops the collector from burning CPU time on every idle core.
	runtime: &runtimeTraits{cpuFactor: 1, memoryFactor: 1, extraCPU: 2 * time.Second, extraMemory: 512 * mebibyte, env: []string{"GOMAXPROCS=1"}},
	trivial: "package main\n\nfunc main() {}\n",
	recipes: oneRecipe, sources: goSources, arguments: goArguments, launch: launchNative,
}

var goRelease = pattern(`go(1\.\d+)`)

// goSources puts a renamed copy in a module of its own, because the go
// command reads meaning into file names and enclosing modules.
func goSources(j *job, r recipe) []sourceFile {
	module := "module solution\n"
	if release := goRelease().FindStringSubmatch(j.tool.version); release != nil {
		module += "go " + release[1] + "\n"
	}
	return []sourceFile{{"solution.go", r.text(j.source)}, {"go.mod", []byte(module)}}
}

func goArguments(j *job, _ recipe, sources []string, out string) proc.Spec {
	env := strings.Fields("GO111MODULE=on GOWORK=off GOTOOLCHAIN=local GOPROXY=off GOFLAGS=-mod=readonly GOOS= GOARCH= CGO_ENABLED=0")
	if j.cacheUnwritable {
		env = append(env, "GOCACHE="+filepath.Join(filepath.Dir(out), "gocache"))
	}
	args := slices.Concat([]string{"build", "-buildmode=exe", "-ldflags=-w", "-o", nativeProgram(out)},
		j.opts.Flags, []string{"solution.go"})
	return proc.Spec{Args: args, Env: env, Dir: filepath.Dir(sources[0])}
}
