package locate

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// takesFromQueue are the calls by which the languages take the oldest or the nearest cell.
const takesFromQueue = "front top pop_front popleft heappop poll pollFirst removeFirst shift Dequeue Front"

// RecursiveSearch returns the function that calls itself for each move, in a program that has no queue.
func (s Source) RecursiveSearch() (f Function, found bool) {
	for i := range s.Tokens {
		if s.Is(i, takesFromQueue) && s.At(i+1) == "(" {
			return Function{}, false
		}
	}
	const leastMoves = 4
	depths := s.loopDepths()
	for _, f := range s.functions() {
		calls, inLoop := 0, false
		for i := f.body.From; i < f.body.To; i++ {
			if s.At(i) == f.Name && s.At(i+1) == "(" {
				calls, inLoop = calls+1, inLoop || depths[i] > depths[f.body.From-1]
			}
		}
		if (inLoop || calls >= leastMoves) && s.isUsed(f) {
			return f, true
		}
	}
	return Function{}, false
}

// DeepestLoop returns the function that has the most deeply nested loop, which is where a scan of the whole grid lies.
func (s Source) DeepestLoop() (f Function, found bool) {
	depths := s.loopDepths()
	deepest := slices.Index(depths, slices.Max(depths))
	for _, each := range s.functions() {
		if each.body.Has(deepest) {
			f, found = each, true // an inner function comes later
		}
	}
	return f, found
}

// WholeQueueStep returns the line of a call inside loops that sorts or shifts a whole container, or 0 if there is not just one.
func (s Source) WholeQueueStep() (line int) {
	depths := s.loopDepths()
	return s.onlyLine(func(i int) bool {
		takesFirst := s.Is(i, "pop remove RemoveAt removeAt") && s.At(i+2) == "0"
		return depths[i] > 0 && s.At(i+1) == "(" && (takesFirst || s.Is(i, "sort sorted stable_sort Sort Slice shift erase"))
	})
}

// SharedFill returns the line of a call that fills an array with one other array, or 0 if there is not just one.
func (s Source) SharedFill() (line int) {
	return s.onlyLine(func(i int) bool {
		if !s.Is(i, "fill Fill nCopies Repeat") || s.At(i+1) != "(" {
			return false
		}
		return slices.ContainsFunc(s.Split(s.Inside(i+1), ","), func(argument syntax.Span) bool { return s.Is(argument.From, "new [ Array") })
	})
}

// Literals returns the lines of the strings that match.
func (s Source) Literals(matches func(text string) bool) (lines []int) {
	for _, token := range s.Tokens {
		if token.Kind == syntax.Quoted && matches(token.Text) {
			lines = append(lines, token.Line)
		}
	}
	return slices.Compact(lines)
}

func (s Source) onlyLine(matches func(token int) bool) (line int) {
	for i, token := range s.Tokens {
		switch {
		case !matches(i):
		case line != 0 && line != token.Line:
			return 0
		default:
			line = token.Line
		}
	}
	return line
}
