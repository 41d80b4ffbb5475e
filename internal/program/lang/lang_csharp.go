package lang

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// csharp is built with the .NET SDK, and without one with Mono, whose compiler stops at C# 7.
var csharp = &language{
	name: "C#", extensions: []string{".cs"}, runtime: clr, alternative: monoCSharp,
	tool:    &tool{names: []string{"dotnet"}, version: []string{"--list-sdks"}, needsVersion: true},
	trivial: trivialCSharp,
	recipes: oneRecipe, sources: dotnetSources, arguments: dotnetArguments, launch: launchDotnet,
}

const installCSharp = "the .NET SDK, or Mono (Debian and Ubuntu: apt install mono-mcs)"

var monoCSharp = &language{
	name: "C#", runtime: clr,
	tool:    &tool{names: []string{"mcs"}, install: installCSharp},
	trivial: trivialCSharp,
	recipes: oneRecipe, cause: monoCause, sources: oneSource("solution.cs"), arguments: monoArguments, launch: launchMono,
}

var monoLauncher = &tool{names: []string{"mono"}, install: installCSharp}

const (
	trivialCSharp = "class Program { static void Main() {} }\n"
	assembly      = "solution.exe"
)

var clr = &runtimeTraits{
	cpuFactor: 2, extraCPU: time.Second, memoryFactor: 2, extraMemory: 128 * mebibyte,
	env: dotnetEnv, commands: pattern(`^(mono|dotnet)$`),
}

// .NET would otherwise size its nursery by the processor's cache, open a socket
// for debuggers, need ICU, and map its code through a file larger than a run may write.
var dotnetEnv = []string{
	"DOTNET_GCgen0size=0x800000", "DOTNET_gcConcurrent=0", "DOTNET_TieredPGO=0", "DOTNET_EnableDiagnostics=0",
	"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableWriteXorExecute=0",
}

var csharpFlags = []string{"-nologo", "-optimize+", "-unsafe", "-warn:0", "-langversion:latest", "-define:ONLINE_JUDGE"}

// dotnetSources adds the usings that a new console project has.
func dotnetSources(j *job, r recipe) []sourceFile {
	const usings = "global using System; global using System.Collections.Generic; global using System.IO; " +
		"global using System.Linq; global using System.Threading; global using System.Threading.Tasks;\n"
	return []sourceFile{{"solution.cs", r.text(j.source)}, {"usings.cs", []byte(usings)}}
}

// newestSDK returns the folder and the major version in the last line of dotnet --list-sdks: "8.0.100 [/usr/lib/dotnet/sdk]".
func newestSDK(list string) (folder, major string) {
	version, parent, _ := strings.Cut(list[strings.LastIndexByte(list, '\n')+1:], " [")
	major, _, _ = strings.Cut(version, ".")
	return filepath.Join(strings.TrimSuffix(parent, "]"), version), major
}

// dotnetArguments starts the SDK's compiler directly. dotnet build takes
// several times as long, and may use the network.
func dotnetArguments(j *job, _ recipe, sources []string, out string) proc.Spec {
	sdk, major := newestSDK(j.tool.version)
	args := slices.Concat([]string{"exec", filepath.Join(sdk, "Roslyn", "bincore", "csc.dll"), "-debug:embedded"}, csharpFlags)
	// Without these the trivial program fails, which reports the installation.
	packs, _ := filepath.Glob(filepath.Join(sdk, "..", "..", "packs", "Microsoft.NETCore.App.Ref", major+".*", "ref", "net*"))
	if len(packs) > 0 {
		libraries, _ := os.ReadDir(packs[0])
		for _, library := range libraries {
			if filepath.Ext(library.Name()) == ".dll" {
				args = append(args, "-r:"+filepath.Join(packs[0], library.Name()))
			}
		}
	}
	return proc.Spec{Args: slices.Concat(args, j.opts.Flags, []string{"-out:" + filepath.Join(out, assembly)}, sources), Env: dotnetEnv}
}

func launchDotnet(j *job, folder string, p *Program) error {
	sdk, _ := newestSDK(j.tool.version)
	p.args = []string{j.tool.command[0], "exec", "--runtimeconfig", filepath.Join(sdk, "dotnet.runtimeconfig.json"), filepath.Join(folder, assembly)}
	return nil
}

func monoArguments(j *job, _ recipe, sources []string, out string) proc.Spec {
	flags := []string{"-debug", "-out:" + filepath.Join(out, assembly)}
	if strings.Contains(string(j.source), "System.Numerics") { // Debian ships this library apart
		flags = append(flags, "-r:System.Numerics.dll")
	}
	return proc.Spec{Args: slices.Concat(csharpFlags, flags, j.opts.Flags, sources)}
}

func launchMono(j *job, folder string, p *Program) error {
	mono, err := monoLauncher.find(j.ctx)
	if err != nil {
		return err
	}
	p.args = []string{mono.command[0], "--debug", filepath.Join(folder, assembly)} // --debug gives exceptions their lines
	return nil
}

var (
	csharpMain = pattern(`\bMain\s*\(`)
	// newCSharp matches new(), the ! after a nullable value, using declarations, records and file-scoped namespaces.
	newCSharp = pattern(`\bnew\s*\(\s*\)|=\s*new\s*\([^()]*\)\s*;|\)![.;,)]|\busing\s+(?:var|\w+)\s+\w+\s*=|\brecord\s+\w+|\bnamespace\s+[\w.]+\s*;`)
)

func monoCause(j *job, _ diagnostics) string {
	if code := j.language.codeOnly(j.source); newCSharp().Match(code) || !csharpMain().Match(code) {
		return "Mono's compiler knows little of C# after version 7. For newer C#, such as a program without Main, install the .NET SDK."
	}
	return ""
}
