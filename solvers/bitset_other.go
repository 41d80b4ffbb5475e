//go:build !amd64 || purego

package solvers

func bitsetUsable() []*bitsetKernels { return []*bitsetKernels{bitsetPortable} }
