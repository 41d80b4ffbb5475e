package lang

import "testing"

func TestPythonSkipsSiteOnlyWhereNothingNeedsIt(t *testing.T) {
	for source, want := range map[string]bool{
		"import sys, heapq\r\nfrom collections import deque # the exit is E\r\nsys.exit(0)\r\n": false,
		"import sys; import math\nrock = '#'\n":                                                 false,

		"if rock == '#': exit()\n":       true,
		"quit\n":                         true,
		"import sys, numpy\n":            true,
		"import sys \\\n, numpy\n":       true,
		"from numpy import array\n":      true,
		"try: import numpy\nexcept: 0\n": true,
		"numpy = __import__('numpy')\n":  true,
		"import system_of_mine\n":        true,
		"print(f'{rock} # {exit(0)}')\n": true,
		"eval('ex' + 'it')\n":            true,
	} {
		if needsSite([]byte(source)) != want {
			t.Errorf("needsSite(%q) is not %v", source, want)
		}
	}
	const printsFlag = "import sys\nprint(sys.flags.no_site)\n"
	wantOutput(t, build(t, write(t, "a.py", printsFlag), Options{}), "", "1\n")
	wantOutput(t, build(t, write(t, "a.py", printsFlag+"exit()\n"), Options{}), "", "0\n")
}
