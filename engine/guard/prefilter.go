package guard

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// prefilter is what every match of a rule contains. Looking for that costs far less than compiling or running the rule.
type prefilter struct {
	signs string // punctuation and digits
	run
}

func (p *prefilter) mayMatch(s string) bool {
	return !strings.ContainsFunc(p.signs, func(sign rune) bool { return !strings.ContainsRune(s, sign) }) && p.isIn(s)
}

// requiredSigns returns the characters other than letters that every match of an expression contains.
func requiredSigns(re *syntax.Regexp) (signs string) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if !unicode.IsLetter(r) {
				signs += string(r)
			}
		}
	case syntax.OpCapture, syntax.OpConcat:
		for _, part := range re.Sub {
			signs += requiredSigns(part)
		}
	}
	return signs
}

// run is a number of characters in a row, all from one set, such as 32 hexadecimal digits. Nearly every rule requires a long one.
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
		length++
		if !r.set[s[i]] {
			length = 0
		}
	}
	return length >= r.length
}
