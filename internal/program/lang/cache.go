package lang

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// cache holds finished builds, one folder each, named KEY-RECIPE. A folder
// appears whole, by a rename, and never changes, so no locks are needed.
// Failures are not kept: installing a header can mend one.
type cache struct {
	folder    string
	temporary bool
	close     func() error
}

func nothingToClose() error { return nil }

// unusedFor is how long a build is kept after its last use.
const unusedFor = 30 * 24 * time.Hour

func openCache(temporary bool) (*cache, error) {
	if folder, err := userCacheFolder(); err == nil && !temporary {
		return &cache{folder: folder, close: nothingToClose}, nil
	}
	folder, remove, err := proc.TempDir()
	if err != nil {
		return nil, fmt.Errorf("no folder to build in: %w", err)
	}
	return &cache{folder: folder, temporary: true, close: remove}, nil
}

// CacheRoot returns the folder for all that dungeonfuzz keeps between runs.
func CacheRoot() (string, error) {
	if root := os.Getenv("DUNGEONFUZZ_CACHE"); root != "" {
		return root, nil
	}
	base, err := os.UserCacheDir()
	return filepath.Join(base, "dungeonfuzz"), err
}

// userCacheFolder fails unless the folder can be written.
func userCacheFolder() (string, error) {
	folder, err := CacheRoot()
	if err == nil {
		folder, err = filepath.Abs(filepath.Join(folder, "builds"))
	}
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	trial, err := os.MkdirTemp(folder, "trial-")
	if err != nil {
		return "", err
	}
	return folder, os.Remove(trial)
}

// compilerVariables change what a compiler makes of the same arguments.
var compilerVariables = []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "JAVA_HOME", "CLASSPATH"}

// cacheKey digests all that decides what the recipes build.
func (j *job) cacheKey(recipes []recipe) string {
	digest := sha256.New()
	fmt.Fprintf(digest, "%s/%s %q %q\n", runtime.GOOS, runtime.GOARCH, j.tool.identity, j.source)
	for _, r := range recipes {
		spec := j.language.arguments(j, r, "SOURCE", "OUT")
		fmt.Fprintf(digest, "%q %q %q %q\n", r.file, r.extraFiles, spec.Args, spec.Env)
	}
	for _, name := range compilerVariables {
		fmt.Fprintf(digest, "%q\n", os.Getenv(name))
	}
	var files []string
	if j.language.dependencies != nil {
		files = j.language.dependencies(j)
	}
	// A flag may name one more source, a header or a file of further flags.
	for _, flag := range j.opts.Flags {
		files = append(files, strings.TrimPrefix(flag, "@"))
	}
	for _, file := range files {
		if text, err := readSource(file); err == nil {
			fmt.Fprintf(digest, "%q %x\n", file, sha256.Sum256(text))
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}

func (c *cache) entry(key string, recipe int) string {
	return filepath.Join(c.folder, key+"-"+strconv.Itoa(recipe))
}

// find returns a finished build and the index of the recipe that made it.
func (c *cache) find(key string, recipes int) (folder string, recipe int, found bool) {
	for recipe := range recipes {
		folder := c.entry(key, recipe)
		if files, err := os.ReadDir(folder); err == nil && len(files) > 0 {
			_ = os.Chtimes(folder, time.Time{}, time.Now()) // at worst it is evicted early
			return folder, recipe, true
		}
	}
	return "", 0, false
}

// store copies the folder built into the cache, and returns its new place.
func (c *cache) store(key string, recipe int, built string) (string, error) {
	c.evict()
	staging, err := os.MkdirTemp(c.folder, "staging-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	if err := os.CopyFS(staging, os.DirFS(built)); err != nil {
		return "", fmt.Errorf("storing the build: %w", err)
	}
	folder := c.entry(key, recipe)
	_ = os.Remove(folder) // succeeds only if a disk cleaner left it empty
	if err := os.Rename(staging, folder); err != nil {
		// Another check may have stored the same build meanwhile.
		if _, missing := os.Stat(folder); missing != nil {
			return "", fmt.Errorf("storing the build: %w", err)
		}
	}
	return folder, nil
}

var entryName = pattern(`^([0-9a-f]{32}|staging|trial)-\d+$`)

// evict removes old builds. What it cannot remove costs only space.
func (c *cache) evict() {
	entries, _ := os.ReadDir(c.folder)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > unusedFor && entryName().MatchString(entry.Name()) {
			_ = os.RemoveAll(filepath.Join(c.folder, entry.Name()))
		}
	}
}
