// Package codepage finds an encoding by its name. It is apart from package archive so that
// its tables stay out of the fuzz targets of Go programmers, where all linked code costs time.
package codepage

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// windowsCodePages are known to neither registry by the numbers that chcp prints.
var windowsCodePages = map[string]string{"cp874": "windows-874", "cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}

// Named looks an encoding up by its name on the web or at IANA.
func Named(label string) (encoding.Encoding, error) {
	known := cmp.Or(windowsCodePages[strings.ToLower(label)], label)
	found, err := htmlindex.Get(known)
	if err != nil {
		found, _ = ianaindex.IANA.Encoding(known) // it gives nil for one that it cannot decode
	}
	if found == nil {
		return nil, fmt.Errorf("%q is no known encoding: expected one such as gbk, big5, cp949, shift_jis, cp866 or cp437", label)
	}
	return found, nil
}
