package check

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A verifier judges edited versions of one submission, as Check would.
type verifier struct {
	*Checker
	original  Submission
	source    []byte
	sanitizes bool
	fresh     func() []*plan.File
	// blamesUndefined is set if the diagnosis found undefined behaviour to be the cause.
	blamesUndefined bool
}

// freshFiles are those of another seed's plan that are new and quick. The large ones vary little with the seed.
func freshFiles(site judge.Site, seed uint64) []*plan.File {
	const otherSeed, mostCells = 1_000_003, 60_000
	return slices.DeleteFunc(site.Plan(seed+otherSeed), func(file *plan.File) bool {
		return file.Name == "sample" || strings.Contains(file.Name, "tini") || strings.HasPrefix(file.Name, "every-tiny") ||
			geometry.TotalCells(file.Dungeons) > mostCells
	})
}

func (v *verifier) verify(ctx context.Context, source []byte, first []*dungeon.Dungeon, effort repair.Effort) (ruling repair.Ruling, err error) {
	ctx, cancel := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer cancel()
	edited, own := v.original, *v.Checker
	edited.text, own.Budget, own.ShrinkTime = source, 0, 0
	if effort == repair.Shrinking {
		own.ShrinkTime = time.Second
	}
	findings := sync.OnceValues(func() ([]string, bool) { return v.sanitizerFindings(ctx, edited, first) })
	if effort == repair.Hopeful {
		background.Go(func() { findings() })
		background.Go(func() { v.fresh() })
	}

	ruling.Record = own.withProgram(ctx, edited, func(string, float64) {}, func(j *judge.Judge) (*result.Record, error) {
		record := new(result.Record)
		failure, err := j.FindFailure(ctx, []*plan.File{{Test: verdict.NewTest(first...)}}, record)
		if failure == nil && err == nil {
			record, ruling.Started = new(result.Record), true
			failure, err = j.FindFailure(ctx, slices.Concat(v.Files(), v.fresh()), record)
		}
		if failure != nil && err == nil {
			if ruling.Failed, record.Verdict = failure.Test.Dungeons, failure.Verdict; effort == repair.Shrinking {
				_, err = j.Shrink(ctx, failure, record)
			}
		}
		return record, err
	})
	if ruling.Record == nil || ruling.Record.Verdict != verdict.AC {
		return ruling, ctx.Err()
	}

	ruling.Verified = fmt.Sprintf("all %s dungeons: the plan, and more from a fresh seed", humanize.Comma(int64(ruling.Record.Dungeons)))
	if len(ruling.Record.Tests) > 0 {
		ruling.Verified = strings.Replace(ruling.Verified, ": ", ": your tests, ", 1)
	}
	for _, warning := range ruling.Record.Warnings {
		ruling.Rejected = ruling.Rejected || warning.ID == "flaky"
		ruling.Doubtful = ruling.Doubtful || warning.ID == "many-dungeons"
	}
	if after, ran := findings(); len(after) > 0 {
		before, _ := v.sanitizerFindings(ctx, v.original, first)
		ruling.Doubtful = ruling.Doubtful || v.blamesUndefined
		ruling.Rejected = ruling.Rejected || !isSubset(faultyCode(after, source, v.source), faultyCode(before, v.source, source))
	} else if ran {
		ruling.Verified += ". The sanitizers report nothing"
	}
	return ruling, ctx.Err()
}

// sanitizerFindings runs a sanitized build on the counterexample, small dungeons and three
// full-size extremes. It reports false if the language, or this compiler, has no sanitizers.
func (v *verifier) sanitizerFindings(ctx context.Context, s Submission, first []*dungeon.Dungeon) (findings []string, ran bool) {
	if !v.sanitizes {
		return nil, false
	}
	built, err := v.build(ctx, s, true)
	if err != nil {
		return nil, false
	}
	defer func() { _ = built.Program.Close() }() // a leftover is removed when the process ends
	built.Limits.CPU /= 4                        // a program that goes on after a wild write may never end
	small, large := slices.Clone(first), []*dungeon.Dungeon{}
	for _, file := range v.Files() {
		if slices.Contains([]string{"small-mix", "small-sequences", "near-misses"}, file.Name) {
			small = append(small, file.Dungeons[:min(len(file.Dungeons), 28)]...)
		} else if slices.Contains([]string{"last-cell", "longest", "widest"}, file.Name) {
			large = append(large, file.Dungeons[0])
		}
	}
	for _, file := range [][]*dungeon.Dungeon{small, large} {
		findings = append(findings, sanitizerFindings(ctx, built, dungeon.Format(file...))...)
	}
	return findings, true
}

var findingPlace = regexp.MustCompile(` at .*:(\d+)$`)

// faultyCode gives each finding as its kind and the text of its line, which an edit elsewhere does
// not change. The lines that the other version lacks, the edited ones, count as one.
func faultyCode(findings []string, source, other []byte) (faults []string) {
	lines, otherLines := strings.Split(string(source), "\n"), strings.Split(string(other), "\n")
	for _, finding := range findings {
		kind, _, _ := strings.Cut(finding, " ")
		if place := findingPlace.FindStringSubmatch(finding); place != nil {
			if line, _ := strconv.Atoi(place[1]); line >= 1 && line <= len(lines) && slices.Contains(otherLines, lines[line-1]) {
				kind += lines[line-1]
			}
		}
		faults = append(faults, kind)
	}
	return faults
}

func isSubset(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(each string) bool { return !slices.Contains(whole, each) })
}
