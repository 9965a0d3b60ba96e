package xref

import (
	"iter"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

// occurrence is a line that has a word.
type occurrence struct {
	number int
	text   string
}

type fileOccurrences struct {
	file    index.ID
	content string
	lines   []occurrence
}

// occurrences returns the lines that have name as a whole word, as "git grep -w" finds them, and loads their files.
func (r *Resolver) occurrences(name string) []fileOccurrences {
	found, known := r.words[name]
	if known {
		return found
	}
	files := r.candidates(name)
	found = make([]fileOccurrences, len(files))
	units := make([]*unit, len(files))
	index.InParallel(len(files), func(at int) {
		content := r.Source(files[at])
		found[at] = fileOccurrences{file: files[at]}
		if lines := linesWith(content, name); lines != nil {
			found[at].content, found[at].lines = content, lines
		}
		if found[at].lines != nil && r.units[files[at]] == nil {
			units[at] = r.read(files[at])
			r.Outline(files[at])
		}
	})
	for _, u := range units {
		if u != nil {
			r.units[u.id] = u
		}
	}
	found = slices.DeleteFunc(found, func(f fileOccurrences) bool { return f.lines == nil })
	for _, f := range found {
		r.sources[f.file] = f.content
	}
	r.words[name] = found
	return found
}

func (r *Resolver) filesWith(name string) (files []index.ID) {
	for _, found := range r.occurrences(name) {
		files = append(files, found.file)
	}
	return files
}

// candidates returns, in order, the files that have the term of name's longest word. A name that has no term, such as "x", may be anywhere.
func (r *Resolver) candidates(name string) (files []index.ID) {
	// A name is also tried with Ruby's endings. Only the files that had it without one need another look.
	if bare := strings.TrimRight(name, "?!"); bare != "" && r.words[bare] != nil {
		return r.filesWith(bare)
	}
	longest := ""
	for _, word := range terms.Words(name) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	found := terms.Of(longest)
	if len(found) == 0 {
		for id := range r.Files {
			files = append(files, index.ID(id))
		}
		return files
	}
	for _, p := range r.Postings(lexical.Body, found[len(found)-1]) {
		files = append(files, p.File)
	}
	slices.Sort(files)
	return files
}

func linesWith(content, word string) (lines []occurrence) {
	number, counted := 1, 0
	for at := range WordOffsets(content, word) {
		breaks := strings.Count(content[counted:at], "\n")
		number, counted = number+breaks, at
		if breaks > 0 || lines == nil {
			line, _, _ := strings.Cut(content[strings.LastIndexByte(content[:at], '\n')+1:], "\n")
			lines = append(lines, occurrence{number, line})
		}
	}
	return lines
}

// WordOffsets yields where word stands in content with no letter, digit or underscore beside it.
func WordOffsets(content, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; word != ""; at++ {
			skipped := strings.Index(content[at:], word)
			if skipped < 0 {
				return
			}
			at += skipped
			end := at + len(word)
			isWhole := (at == 0 || !IsWordByte(content[at-1])) && (end == len(content) || !IsWordByte(content[end]))
			if isWhole && !yield(at) {
				return
			}
		}
	}
}

// IsWordByte reports whether b is an ASCII letter, a digit or an underscore.
func IsWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

// qualifierBefore returns the "a" of a text that ends in "a.", "a::" or "a#".
func qualifierBefore(before string) string {
	end := len(strings.TrimRight(before, ".:#"))
	start := end
	for start > 0 && IsWordByte(before[start-1]) {
		start--
	}
	if end == len(before) {
		return ""
	}
	return before[start:end]
}
