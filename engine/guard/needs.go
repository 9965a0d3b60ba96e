package guard

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// needs is what every match of a rule holds. Looking for that costs far less than compiling or running the rule.
type needs struct {
	signs string
	run
}

func (n *needs) areIn(s string) bool {
	return !strings.ContainsFunc(n.signs, func(sign rune) bool { return !strings.ContainsRune(s, sign) }) && n.isIn(s)
}

// signsOf returns characters that every match of an expression holds, and that have no other case.
func signsOf(re *syntax.Regexp) (signs string) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if !unicode.IsLetter(r) {
				signs += string(r)
			}
		}
	case syntax.OpCapture, syntax.OpConcat:
		for _, part := range re.Sub {
			signs += signsOf(part)
		}
	}
	return signs
}

// run is so many characters of a set in a row. Nearly every rule needs a long one.
type run struct {
	set    [256]bool
	length int
}

// longestRun returns the longest run that every match of an expression holds. Its length is 0 if there is none.
func longestRun(re *syntax.Regexp) (needed run) {
	switch re.Op {
	case syntax.OpRepeat:
		if class := re.Sub[0]; class.Op == syntax.OpCharClass {
			return run{bytesOf(class.Rune), re.Min}
		}
	case syntax.OpCapture, syntax.OpConcat:
		for _, part := range re.Sub {
			if own := longestRun(part); own.length > needed.length {
				needed = own
			}
		}
	case syntax.OpAlternate:
		needed = longestRun(re.Sub[0])
		for _, part := range re.Sub[1:] {
			own := longestRun(part)
			for b, isIn := range own.set {
				needed.set[b] = needed.set[b] || isIn
			}
			needed.length = min(needed.length, own.length)
		}
	}
	return needed
}

// bytesOf returns the bytes that may spell a class of characters, which is given as pairs of bounds.
func bytesOf(bounds []rune) (set [256]bool) {
	for i := 0; i < len(bounds); i += 2 {
		low, high := min(bounds[i], utf8.RuneSelf), bounds[i+1]
		if high >= utf8.RuneSelf {
			high = 255
		}
		for b := low; b <= high; b++ {
			set[b] = true
		}
	}
	return set
}

func (r *run) isIn(s string) bool {
	length := 0
	for i := 0; i < len(s) && length < r.length; i++ {
		if length++; !r.set[s[i]] {
			length = 0
		}
	}
	return length >= r.length
}
