package lang

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// Without optimisation, no faulty access is removed before it can be seen. The program
// goes on after a report, so that a harmless finding does not hide a later one.
var sanitizerFlags = []string{
	"-O0", "-g1", "-fno-omit-frame-pointer", "-fsanitize=address,undefined", "-fsanitize-recover=all",
	"-D_GLIBCXX_ASSERTIONS",
}

var sanitizedRuntime = &runtimeTraits{
	cpuFactor: 10, extraCPU: 2 * time.Second, memoryFactor: 4, extraMemory: 512 * mebibyte,
	// Contest code leaks on purpose. Handling abort gives a failed library
	// assertion a stack trace, and so a line in the user's file.
	env: []string{
		"ASAN_OPTIONS=detect_leaks=0:halt_on_error=0:handle_abort=1:color=never:print_legend=0:quarantine_size_mb=64:" +
			"verify_asan_link_order=0:stack_trace_format='    #%n at %s:%l'",
		"UBSAN_OPTIONS=print_stacktrace=1:color=never:stack_trace_format='    #%n at %s:%l'",
	},
}

var (
	ubsanReport      = pattern(`(?m)^(?:(.+?:\d+)(?::\d+)?|.*): runtime error: (.+)`)
	asanReport       = pattern(`ERROR: AddressSanitizer: (?:attempting )?([\w-]+)(?:.*\n(READ|WRITE) of size)?`)
	libraryAssertion = pattern(`(?m)^.*[/\\]c\+\+[/\\].*?(?:[/\\](?:stl_)?(\w+)(?:\.\w+)?):\d+: .*Assertion '(.+)' failed`)
	// The abort that follows a failed assertion is part of its report.
	reportStart = pattern(`(?m)^.*(: runtime error: |ERROR: AddressSanitizer: (?:[^A]|A[^B])|Assertion '.+' failed)`)
	stackFrame  = pattern(`(?m)^ +#\d+ at (.+:[1-9]\d*)\r?$`)
	systemFile  = pattern(`^/usr/|^\.\.?/|[/\\]c\+\+[/\\]|libsanitizer|compiler-rt|^<null>|^(csu|nptl|stdlib|assert|libio|string|stdio-common)/`)
	value       = pattern(`-?\d+`)
	address     = pattern(` 0x[0-9a-f]{6,}`)
)

// notFindings are reports of ASan that show no undefined behaviour.
var notFindings = map[string]bool{"ABRT": true, "out": true, "allocator": true, "requested": true, "failed": true}

// A SanitizerReport is one piece of undefined behaviour.
type SanitizerReport struct {
	Text string
	// File and Line are its place in the user's source, if that is known.
	File string
	Line int
}

func (r SanitizerReport) String() string {
	if r.Line == 0 {
		return r.Text
	}
	return fmt.Sprintf("%s at %s:%d", r.Text, r.File, r.Line)
}

// Kind is Text without the numbers, which vary with the input.
func (r SanitizerReport) Kind() string { return value().ReplaceAllString(r.Text, "") }

// Resembles reports whether two reports are of one kind and at one place.
func (r SanitizerReport) Resembles(other SanitizerReport) bool {
	return r.File == other.File && r.Line == other.Line && r.Kind() == other.Kind()
}

// SanitizerReports lists in order the undefined behaviour that a run of a sanitized build met. Leaks do not count.
func SanitizerReports(result proc.Result) (reports []SanitizerReport) {
	stderr := string(result.Stderr)
	starts := append(reportStart().FindAllStringIndex(stderr, -1), []int{len(stderr)})
	for i, start := range starts[:len(starts)-1] {
		if report := parseReport(stderr[start[0]:starts[i+1][0]]); report.Text != "" {
			reports = append(reports, report)
		}
	}
	return reports
}

func parseReport(report string) SanitizerReport {
	var text, place string
	if m := ubsanReport().FindStringSubmatch(report); m != nil {
		text, place = address().ReplaceAllString(strings.TrimSpace(m[2]), ""), m[1]
	} else if m := libraryAssertion().FindStringSubmatch(report); m != nil {
		text = "the standard library's check " + m[2] + " failed in " + m[1]
	} else if m := asanReport().FindStringSubmatch(report); m != nil && !notFindings[m[1]] {
		text = strings.TrimSpace(m[1] + " " + strings.ToLower(m[2]))
		if m[1] == "SEGV" {
			text = "invalid memory access"
		}
	} else {
		return SanitizerReport{}
	}
	places := []string{place}
	for _, frame := range stackFrame().FindAllStringSubmatch(report, -1) {
		places = append(places, frame[1])
	}
	for _, place := range places {
		if place != "" && !systemFile().MatchString(place) {
			colon := strings.LastIndex(place, ":")
			line, _ := strconv.Atoi(place[colon+1:]) // the patterns have matched its digits
			return SanitizerReport{shorten(text), filepath.Base(place[:colon]), line}
		}
	}
	return SanitizerReport{Text: shorten(text)}
}
