package xref

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

// Spelling is a name without its style: the parts of tcp_fastopen, TcpFastopen and --tcp-fastopen are the same.
type Spelling []string

// SpellingOf returns the parts of the words in written, in lower case.
func SpellingOf(written string) (parts Spelling) {
	for _, word := range terms.Words(written) {
		for part := range terms.Parts(word) {
			parts = append(parts, LowerASCII(part))
		}
	}
	return parts
}

// Hits is the lines of one file that have a name.
type Hits struct {
	File  index.ID
	Lines []int
}

// MayHave returns, in order, the files that have every part of a name. It reads none.
func (r *Resolver) MayHave(name Spelling) (files []index.ID) {
	counts, searched := map[index.ID]int{}, 0
	for _, part := range name {
		if stems, _ := terms.Split(part); len(stems) == 1 {
			searched++
			for _, p := range r.Postings(lexical.Body, stems[0]) {
				counts[p.File]++
			}
		}
	}
	for _, p := range r.Postings(lexical.Body, terms.Stem(strings.Join(name, ""))) {
		counts[p.File] = searched
	}
	for id, count := range counts {
		if count == searched {
			files = append(files, id)
		}
	}
	slices.Sort(files)
	return files
}

// Spelled returns the lines of files that have a name in any style, alone or inside a longer name.
func (r *Resolver) Spelled(name Spelling, files []index.ID) []Hits {
	hits := make([]Hits, len(files))
	index.InParallel(len(files), func(at int) {
		hits[at] = Hits{files[at], name.LinesIn(r.Document(files[at]).Text)}
	})
	return slices.DeleteFunc(hits, func(h Hits) bool { return h.Lines == nil })
}

// LinesIn returns the numbers of the lines of content that have the name.
func (s Spelling) LinesIn(content string) (lines []int) {
	if len(s) == 0 {
		return nil
	}
	lower := LowerASCII(content)
	line, counted := 1, 0
	for from := 0; ; {
		found := strings.Index(lower[from:], s[0])
		if found < 0 {
			return slices.Compact(lines)
		}
		start := from + found
		from = start + 1
		if end := s.endAt(lower, start); end > 0 && startsPart(content, start) && endsPart(content, end) {
			line += strings.Count(content[counted:start], "\n")
			counted = start
			lines = append(lines, line)
		}
	}
}

// endAt returns where the name ends if it starts at an offset, or 0.
func (s Spelling) endAt(lower string, at int) int {
	const maxSeparators = 2 // as in a manual page's "\-"
	for i, part := range s {
		for skipped := 0; i > 0 && skipped < maxSeparators && at < len(lower) && strings.IndexByte(`-_ .\`, lower[at]) >= 0; skipped++ {
			at++
		}
		if !strings.HasPrefix(lower[at:], part) {
			return 0
		}
		at += len(part)
	}
	return at
}

// startsPart allows an escape before the name, such as a string's "\n" or a manual page's "\fB".
func startsPart(content string, at int) bool {
	isEscape := func(escape string) bool { return strings.HasSuffix(content[:at], escape) }
	return isPartBoundary(content, at) || slices.ContainsFunc([]string{`\n`, `\t`, `\fB`, `\fI`}, isEscape)
}

// endsPart allows a plural.
func endsPart(content string, at int) bool {
	return isPartBoundary(content, at) || content[at] == 's' && isPartBoundary(content, at+1)
}

func isPartBoundary(content string, at int) bool {
	if at == 0 || at >= len(content) {
		return true
	}
	before, here := rune(content[at-1]), rune(content[at])
	if unicode.IsDigit(before) && unicode.IsDigit(here) {
		return false
	}
	if before >= utf8.RuneSelf || here >= utf8.RuneSelf || !unicode.IsLetter(before) || !unicode.IsLetter(here) {
		return true
	}
	startsWord := at+1 < len(content) && unicode.IsLower(rune(content[at+1])) // the H of XMLHttp
	return unicode.IsUpper(here) && (unicode.IsLower(before) || startsWord)
}

// LowerASCII lowers only A to Z. Unlike strings.ToLower it keeps every offset, and is quick on text that is not all ASCII.
func LowerASCII(s string) string {
	lower := []byte(s)
	for at, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[at] = b + 'a' - 'A'
		}
	}
	return string(lower)
}
