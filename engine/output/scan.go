package output

import (
	"context"
	"fmt"
	"iter"
	"regexp"
	"regexp/syntax"
	"strings"

	"ctxpan/index/multimatch"
	"ctxpan/index/text"
)

// filter tests lines. If it has words, only the lines that have one of them are put to the test.
type filter struct {
	words   *multimatch.Set
	accepts func(line string) bool
}

// filterFor accepts the lines that a pattern matches, in any case if it has no capital letter.
func filterFor(pattern string) (filter, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return filter{}, fmt.Errorf("bad pattern: %w", err)
	}
	var f filter
	if words := requiredWords(parsed); words != nil {
		f.words = multimatch.New(words...)
	}
	switch lower := strings.ToLower(pattern); {
	case lower != pattern:
		f.accepts = regexp.MustCompile(pattern).MatchString
	case lower != regexp.QuoteMeta(lower):
		f.accepts = regexp.MustCompile("(?i)" + pattern).MatchString
	default: // a plain word, for which this is ten times as fast as a regular expression
		f.accepts = func(line string) bool { return strings.Contains(strings.ToLower(line), lower) }
	}
	return f, nil
}

// requiredWords returns words such that every match of an expression contains one of them, or nil if there are none.
func requiredWords(re *syntax.Regexp) (words []string) {
	switch re.Op {
	case syntax.OpLiteral:
		if word := string(re.Rune); len(word) > 1 && text.IsASCII(word) {
			return []string{word}
		}
	case syntax.OpCapture, syntax.OpConcat, syntax.OpPlus:
		for _, part := range re.Sub {
			if own := requiredWords(part); own != nil && (words == nil || len(own[0]) > len(words[0])) {
				words = own
			}
		}
	case syntax.OpAlternate:
		for _, part := range re.Sub {
			own := requiredWords(part)
			if own == nil {
				return nil
			}
			words = append(words, own...)
		}
	}
	return words
}

// candidates yields the lines of content that are to be tested, each with the number of lines before it.
func (f filter) candidates(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for before, rest := 0, content; rest != ""; before++ {
			if f.words != nil {
				at := f.words.Index(rest)
				if at < 0 {
					return
				}
				start := strings.LastIndexByte(rest[:at], '\n') + 1
				before, rest = before+strings.Count(rest[:start], "\n"), rest[start:]
			}
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			if !yield(before, line) {
				return
			}
		}
	}
}

// scan yields the number of each line that f accepts. Lines are tested without their terminal escapes, and before redaction.
func (o *Output) scan(ctx context.Context, within text.Range, f filter, yield func(int) bool) error {
	c, err := o.cursor()
	if err != nil {
		return err
	}
	for found := 0; c.next(ctx) && c.first <= within.End; {
		for before, line := range f.candidates(plain(c.block)) {
			if number := c.first + before; number > found && within.Has(number) && f.accepts(line) {
				found = number
				if !yield(number) {
					return c.close(ctx)
				}
			}
		}
	}
	return c.close(ctx)
}
