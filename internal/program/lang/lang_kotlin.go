package lang

import (
	"path/filepath"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var kotlin = &language{
	name: "Kotlin", extensions: []string{".kt"}, runtime: jvm,
	tool:    &tool{names: []string{"kotlinc", "kotlinc-jvm"}, install: "the Kotlin compiler (https://kotlinlang.org)"},
	trivial: "fun main(args: Array<String>) {}\n",
	recipes: oneRecipe, sources: oneSource("solution.kt"), arguments: kotlinArguments, launch: launchKotlin,
}

const kotlinJar = "solution.jar"

func kotlinArguments(j *job, _ recipe, sources []string, out string) proc.Spec {
	flags := []string{"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-nowarn", "-include-runtime"}
	return proc.Spec{Args: slices.Concat(flags, j.opts.Flags, []string{"-d", filepath.Join(out, kotlinJar)}, sources)}
}

func launchKotlin(j *job, folder string, p *Program) error {
	launcher, err := javaLauncher.find(j.ctx)
	if err != nil {
		return err
	}
	p.args = []string{launcher.command[0], "-jar", filepath.Join(folder, kotlinJar)}
	return nil
}
