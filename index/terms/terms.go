// Package terms is the code-aware analyser: it cuts text into words, and words into search terms.
//
// "parseHTTPHeaders" gives the stems of its parts, "pars", "http" and "header", and of the whole.
package terms

import (
	"iter"
	"strings"

	"ctxpan/index/text"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/token/porter"
)

// Parts yields the pieces of word between underscores, case changes and digits.
func Parts(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 0; at <= len(word); at++ {
			ends := at == len(word) || word[at] == '_'
			if !ends && (at == start || !startsPart(word, at)) {
				continue
			}
			if at > start && !yield(word[start:at]) {
				return
			}
			start = at
			if ends {
				start++
			}
		}
	}
}

func startsPart(word string, at int) bool {
	before, here := word[at-1], word[at]
	if isUpper(here) && isUpper(before) { // the H of "XMLHttp", but not the L of "URLs"
		rest := word[at+1:]
		return rest != "" && isLower(rest[0]) && (rest[0] != 's' || len(rest) > 1 && isLower(rest[1]))
	}
	return isUpper(here) || isDigit(here) != isDigit(before)
}

func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool { return 'a' <= b && b <= 'z' }
func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// Split returns the terms of word's parts and, if it has several, the term of the whole.
func Split(word string) (parts []string, whole string) {
	split(word, func(piece string, isWhole bool) {
		if isWhole {
			whole = stemFolded(piece)
		} else {
			parts = append(parts, stemFolded(piece))
		}
	})
	return parts, whole
}

// split visits what Split stems, already folded.
func split(word string, visit func(piece string, isWhole bool)) {
	word = text.Fold(word)
	pieces := 0
	for part := range Parts(word) {
		pieces++
		if isSearchable(part) {
			visit(part, false)
		}
	}
	if pieces > 1 {
		visit(strings.ReplaceAll(word, "_", ""), true)
	}
}

// isSearchable leaves out single letters, and numbers that cannot be a code such as 404.
func isSearchable(part string) bool {
	if isDigit(part[0]) {
		return len(part) >= 3 && len(part) <= 5
	}
	return len(part) > 1
}

var stemmer = porter.NewPorterStemmer()

// Stem returns the term for one part of a word, whatever its case and accents.
func Stem(part string) string { return stemFolded(text.Fold(part)) }

func stemFolded(part string) string {
	part = strings.ToLower(part)
	if len(part) <= 3 || !text.IsASCII(part) || !isLower(part[len(part)-1]) {
		return part
	}
	return string(stemmer.Filter(analysis.TokenStream{{Term: []byte(part)}})[0].Term)
}

// Whole returns the term for all of a word, whatever its parts.
func Whole(word string) string { return Stem(strings.ReplaceAll(word, "_", "")) }

// Of returns every term of word.
func Of(word string) []string {
	parts, whole := Split(word)
	if whole != "" {
		return append(parts, whole)
	}
	return parts
}

// OneEditApart reports whether a becomes b by changing, adding or removing one letter, or by swapping two.
func OneEditApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
