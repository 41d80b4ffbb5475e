package lang

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// cache holds finished builds, one folder each, named KEY-RANDOM. A folder
// counts only while its manifest matches its files, so one that is half written
// or was cut short is passed over, and no locks are needed. Failures are not
// kept: installing a header can mend one.
type cache struct {
	folder    string
	temporary bool
	close     func() error
}

// A storageError is a failure to keep a build, as on a full disk. A temporary cache may do better.
type storageError struct{ error }

func nothingToClose() error { return nil }

// unusedFor is how long anything in the cache is kept after its last use.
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
	trial, err := os.CreateTemp(folder, "trial-")
	if err != nil {
		return "", err
	}
	_, err = trial.Write(make([]byte, 4096)) // a full disk may still take an empty file
	return folder, errors.Join(err, trial.Close(), os.Remove(trial.Name()))
}

// compilerVariables change what a compiler makes of the same arguments.
var compilerVariables = []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "JAVA_HOME", "CLASSPATH"}

// cacheKey digests all that decides what is built, starting from a recipe.
func (j *job) cacheKey(first recipe) string {
	digest := sha256.New()
	sources := j.language.sources(j, first)
	spec := j.language.arguments(j, first, slices.Repeat([]string{"SOURCE"}, len(sources)), "OUT")
	fmt.Fprintf(digest, "%s/%s %q %v %q %q\n", runtime.GOOS, runtime.GOARCH, j.tool.identity, first, spec.Args, spec.Env)
	files := slices.Concat(sources, j.dependencies)
	// A flag may name one more source, a header or a file of further flags.
	for _, flag := range j.opts.Flags {
		text, _ := readSource(strings.TrimPrefix(flag, "@")) // most flags name no file
		files = append(files, sourceFile{flag, text})
	}
	for _, file := range files {
		fmt.Fprintf(digest, "%q %x\n", file.name, sha256.Sum256(file.text))
	}
	for _, name := range compilerVariables {
		fmt.Fprintf(digest, "%q\n", os.Getenv(name))
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}

// manifest is the last file that a build's folder gets.
type manifest struct {
	Recipe recipe
	Digest string // of the other files
}

const manifestName = ".manifest.json"

// digestFolder covers the names, contents and x bits of a build's files.
func digestFolder(folder string) (string, error) {
	digest, files := sha256.New(), os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == manifestName {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		f, err := files.Open(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(digest, "%q %o %d\n", name, info.Mode()&0o100, info.Size())
		_, err = io.Copy(digest, f)
		return errors.Join(err, f.Close())
	})
	return hex.EncodeToString(digest.Sum(nil)), err
}

// find returns an intact build and the recipe that made it, or "". A damaged
// one is left to age, as it may be one that another check is still writing.
func (c *cache) find(key string) (string, recipe) {
	names, _ := fs.Glob(os.DirFS(c.folder), key+"-*") // the pattern is well formed
	for _, name := range names {
		folder := filepath.Join(c.folder, name)
		var m manifest
		if text, err := os.ReadFile(filepath.Join(folder, manifestName)); err != nil || json.Unmarshal(text, &m) != nil {
			continue
		}
		if digest, err := digestFolder(folder); err == nil && digest == m.Digest {
			_ = os.Chtimes(folder, time.Time{}, time.Now()) // at worst it is evicted early
			return folder, m.Recipe
		}
	}
	return "", recipe{}
}

// store copies the folder built into the cache, and returns its new place.
func (c *cache) store(key string, r recipe, built string) (string, error) {
	c.evict()
	folder, err := os.MkdirTemp(c.folder, key+"-")
	if err != nil {
		return "", storageError{fmt.Errorf("storing the build: %w", err)}
	}
	err = os.CopyFS(folder, os.DirFS(built))
	digest, unreadable := digestFolder(folder)
	if err = cmp.Or(err, unreadable); err == nil {
		text, _ := json.Marshal(manifest{r, digest}) // it holds only strings and booleans
		err = os.WriteFile(filepath.Join(folder, manifestName), text, 0o644)
	}
	if err != nil {
		return "", errors.Join(storageError{fmt.Errorf("storing the build: %w", err)}, os.RemoveAll(folder))
	}
	return folder, nil
}

var entryName = pattern(`^([0-9a-f]{32}|staging|trial)-\d+$`)

func (c *cache) evict() { Evict(c.folder, entryName()) }

// Evict removes from a folder of the cache what has such a name and is long unused. What it cannot remove costs only space.
func Evict(folder string, names *regexp.Regexp) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > unusedFor && names.MatchString(entry.Name()) {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}
