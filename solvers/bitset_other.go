//go:build !amd64 || purego

package solvers

var bitsetFastest = bitsetPortable
