package lang

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

const installJDK = "a JDK (Debian and Ubuntu: apt install default-jdk-headless)"

var java = &language{
	name: "Java", extensions: []string{".java"}, runtime: jvm,
	tool:    &tool{names: []string{"javac"}, install: installJDK},
	trivial: "class Main {}\n",
	recipes: javaRecipes, arguments: javaArguments, launch: launchJava,
}

var javaLauncher = &tool{names: []string{"java"}, install: installJDK}

var jvm = &runtimeTraits{
	cpuFactor: 2, extraCPU: time.Second, memoryFactor: 2, extraMemory: 128 * mebibyte,
	flags: jvmFlags, commands: pattern(`^(java|kotlin)$`),
}

// quickJVM cuts a short run's CPU time: no collector threads, no optimising
// compiler and no statistics file.
var quickJVM = []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xshare:auto"}

// jvmOverhead is the resident memory that a JVM may need beside its heap and
// the collector's tables.
const jvmOverhead = 64 * mebibyte

func jvmFlags(limits proc.Limits) []string {
	flags := slices.Concat(quickJVM, []string{
		"-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8",
		// Reporting an overflow takes the JVM more memory than the stack itself.
		fmt.Sprintf("-Xss%dk", stackSize(limits)/4>>10),
		// The JVM's own warnings would otherwise land among the answers. Java 8 has no -Xlog.
		"-XX:+DisplayVMOutputToStderr", "-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable",
	})
	if limits.Memory > 0 {
		// A JVM that does not know the limit lets garbage grow past it. A small
		// nursery keeps most of the heap untouched, and a fixed size saves collections.
		heap := max(limits.Memory/16*15-jvmOverhead, 32*mebibyte)
		flags = append(flags, fmt.Sprintf("-Xmx%dm", heap/mebibyte), fmt.Sprintf("-Xms%dm", heap/mebibyte), "-Xmn16m")
	}
	return flags
}

func javaRecipes(j *job) []recipe {
	encoding := "UTF-8"
	if !utf8.Valid(j.source) {
		encoding = "ISO-8859-1" // accepts every byte
	}
	return []recipe{{file: publicClass(j.source) + ".java", flags: []string{"-encoding", encoding}}}
}

func javaArguments(j *job, r recipe, source, out string) proc.Spec {
	var flags []string
	for _, flag := range quickJVM {
		flags = append(flags, "-J"+flag)
	}
	flags = append(flags, "-J-Xss64m", "-J-Duser.language=en", "-proc:none", "-nowarn")
	return proc.Spec{Args: slices.Concat(flags, r.flags, j.opts.Flags, []string{"-d", out, source})}
}

var publicType = pattern(`\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\pL\pN\pM_$]+)`)

// publicClass returns the name that javac demands for the file.
func publicClass(source []byte) string {
	code := codeOnly(source)
	for _, match := range publicType().FindAllSubmatchIndex(code, -1) {
		before := code[:match[0]]
		if bytes.Count(before, []byte("{")) == bytes.Count(before, []byte("}")) {
			return string(code[match[2]:match[3]])
		}
	}
	return "Main"
}

func launchJava(j *job, folder string, p *Program) error {
	class, err := mainClass(os.DirFS(folder), strings.TrimSuffix(p.copyName, ".java"))
	if err != nil {
		return err
	}
	// Only the compiler's own java is sure to accept its class files.
	launcher := ""
	if javac, err := filepath.EvalSymlinks(j.tool.command[0]); err == nil {
		launcher, _ = exec.LookPath(filepath.Join(filepath.Dir(javac), "java"))
	}
	if launcher == "" {
		found, err := javaLauncher.find(j.ctx)
		if err != nil {
			return err
		}
		launcher = found.command[0]
	}
	p.args = []string{launcher, "-cp", folder, class}
	return nil
}

// mainClass returns the qualified name of the class to start. It looks in the
// class files, whose constants name each method and its signature.
func mainClass(classes fs.FS, preferred string) (string, error) {
	best, bestRank := "", 0
	err := fs.WalkDir(classes, ".", func(file string, _ fs.DirEntry, err error) error {
		name, isClass := strings.CutSuffix(file, ".class")
		if err != nil || !isClass {
			return err
		}
		content, err := fs.ReadFile(classes, file)
		if err != nil || !bytes.Contains(content, []byte("\x01\x00\x04main")) {
			return err
		}
		rank := 1 // since Java 25, main need not take arguments
		if bytes.Contains(content, []byte("([Ljava/lang/String;)V")) {
			rank += 4
		}
		switch path.Base(name) {
		case preferred:
			rank += 2
		case "Main":
			rank++
		}
		if rank > bestRank {
			best, bestRank = strings.ReplaceAll(name, "/", "."), rank
		}
		return nil
	})
	if err == nil && best == "" {
		err = &CompileError{Message: "no class has a method `public static void main(String[] args)`"}
	}
	return best, err
}
