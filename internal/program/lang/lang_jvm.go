package lang

import (
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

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
