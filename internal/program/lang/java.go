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

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

const installJDK = "a JDK (Debian and Ubuntu: apt install default-jdk-headless)"

var (
	javaCompiler   = &tool{names: []string{"javac"}, install: installJDK}
	javaLauncher   = &tool{names: []string{"java"}, install: installJDK}
	kotlinCompiler = &tool{names: []string{"kotlinc", "kotlinc-jvm"}, install: "the Kotlin compiler (https://kotlinlang.org)"}
)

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
	var flags []string
	for _, flag := range quickJVM {
		flags = append(flags, "-J"+flag)
	}
	flags = append(flags, "-J-Xss64m", "-J-Duser.language=en", "-encoding", "UTF-8", "-proc:none", "-nowarn")
	return []recipe{{file: publicClass(j.source) + ".java", command: func(source, out string) proc.Spec {
		return proc.Spec{Args: slices.Concat(flags, j.opts.Flags, []string{"-d", out, source})}
	}}}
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
	class, err := mainClass(os.DirFS(folder), publicClass(j.source))
	if err != nil {
		return err
	}
	// Only the compiler's own java is sure to accept its class files.
	java := ""
	if javac, err := filepath.EvalSymlinks(j.tool.command[0]); err == nil {
		java, _ = exec.LookPath(filepath.Join(filepath.Dir(javac), "java"))
	}
	if java == "" {
		found, err := javaLauncher.find(j.ctx)
		if err != nil {
			return err
		}
		java = found.command[0]
	}
	p.args = []string{java, "-cp", folder, class}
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

const kotlinJar = "solution.jar"

func kotlinRecipes(j *job) []recipe {
	return []recipe{{file: "solution.kt", command: func(source, out string) proc.Spec {
		return proc.Spec{Args: slices.Concat(
			[]string{"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-nowarn", "-include-runtime"},
			j.opts.Flags, []string{"-d", filepath.Join(out, kotlinJar), source})}
	}}}
}

func launchKotlin(j *job, folder string, p *Program) error {
	java, err := javaLauncher.find(j.ctx)
	if err != nil {
		return err
	}
	p.args = []string{java.command[0], "-jar", filepath.Join(folder, kotlinJar)}
	return nil
}
