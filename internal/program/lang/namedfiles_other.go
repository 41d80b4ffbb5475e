//go:build !linux

package lang

// watchReads cannot tell here who reads a file, so it assumes a read: a file
// that is supplied in vain does less harm than one that is missing.
func watchReads(string) (stop func() bool) { return func() bool { return true } }
