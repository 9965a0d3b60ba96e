package links

import (
	"iter"
	"slices"
	"strings"

	"ctxpan/engine/xref"
)

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// wordsOf yields the identifiers of a text with their offsets.
func wordsOf(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(content); at++ {
			word := firstWord(content[at:])
			if word != "" && !yield(at, word) {
				return
			}
			at += len(word)
		}
	}
}

func wordList(content string) (words []string) {
	for _, word := range wordsOf(content) {
		words = append(words, word)
	}
	return words
}

// firstWord returns the identifier that a text starts with.
func firstWord(content string) string {
	end := 0
	for end < len(content) && xref.IsWordByte(content[end]) {
		end++
	}
	return content[:end]
}

// lastWord returns the identifier that a text ends with.
func lastWord(content string) string {
	start := len(content)
	for start > 0 && xref.IsWordByte(content[start-1]) {
		start--
	}
	return content[start:]
}

// occurrence is a word, with the rest of its line.
type occurrence struct {
	line          int
	before, after string
}

// occurrences yields the places where written stands with no letter, digit or underscore beside it.
func (s *source) occurrences(written string) iter.Seq[occurrence] {
	return func(yield func(occurrence) bool) {
		for at := range xref.WordOffsets(s.Text, written) {
			line, end := s.lineAt(at), at+len(written)
			before := s.Text[max(s.Offset(line), at-maxLineBytes):at]
			after, _, _ := strings.Cut(s.Text[end:min(len(s.Text), end+maxLineBytes)], "\n")
			if !yield(occurrence{line, before, after}) {
				return
			}
		}
	}
}

// isQuoted reports whether the word is all of a string.
func (o occurrence) isQuoted() bool {
	return o.before != "" && o.after != "" && isQuote(o.after[0]) && o.before[len(o.before)-1] == o.after[0]
}

// isInString reports whether a string has started on the word's line, and not ended.
func (o occurrence) isInString() bool {
	for at := 0; at < len(o.before); at++ {
		if isQuote(o.before[at]) {
			at = closingQuote(o.before, at)
			if at < 0 {
				return true
			}
		}
	}
	return false
}
