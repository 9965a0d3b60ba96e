package links

import (
	"iter"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// source is a file that has been read.
type source struct {
	text.Lines
	id       index.ID
	path     string
	language string
	kind     kind.Kind
}

func (l *Linker) source(id index.ID) *source { return l.read([]index.ID{id})[0] }

// read returns files in the order given. It reads the new ones on all cores.
func (l *Linker) read(files []index.ID) []*source {
	sources := make([]*source, len(files))
	var unread []int
	for at, id := range files {
		sources[at] = l.sources[id]
		if sources[at] == nil {
			unread = append(unread, at)
		}
	}
	if unread == nil {
		return sources
	}
	index.InParallel(len(unread), func(i int) {
		id := files[unread[i]]
		file := &l.Files[id]
		sources[unread[i]] = &source{text.NewLines(l.Source(id)), id, file.Path, file.Language, file.Kind}
	})
	for _, at := range unread {
		l.sources[files[at]] = sources[at]
	}
	return sources
}

// withTerm returns, in order, the files that have a word, alone or as a part of another. The result is shared.
func (l *Linker) withTerm(word string) []index.ID {
	files, known := l.postings[word]
	if !known {
		for _, p := range l.Postings(lexical.Body, terms.Whole(word)) {
			files = append(files, p.File)
		}
		slices.Sort(files)
		l.postings[word] = files
	}
	return files
}

func (l *Linker) hasTerm(file index.ID, word string) bool {
	_, found := slices.BinarySearch(l.withTerm(word), file)
	return found
}

func (l *Linker) hasAnyTerm(file index.ID, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if l.hasTerm(file, word) {
			return true
		}
	}
	return false
}

// withAny returns, in order, the files that have one of the words between the spaces of words.
func (l *Linker) withAny(words string) (files []index.ID) {
	for word := range strings.FieldsSeq(words) {
		files = append(files, l.withTerm(word)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// withAll returns, in order, the wanted files that have every word of written. If it has no word that is indexed, that is all of them.
func (l *Linker) withAll(written string, isWanted func(*index.File) bool) (files []index.ID) {
	var words []string
	for _, word := range terms.Words(written) {
		if len(terms.Of(word)) > 0 {
			words = append(words, word)
		}
	}
	keep := func(id index.ID) {
		if isWanted(&l.Files[id]) && !slices.ContainsFunc(words, func(word string) bool { return !l.hasTerm(id, word) }) {
			files = append(files, id)
		}
	}
	if words == nil {
		for id := range l.Files {
			keep(index.ID(id))
		}
		return files
	}
	for _, id := range l.withTerm(slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })) {
		keep(id)
	}
	return files
}

func anyFile(*index.File) bool { return true }

// isOwn reports whether a file is a part of the product that people write.
func isOwn(file *index.File) bool {
	return file.Kind != kind.Test && file.Kind != kind.Docs && file.Kind != kind.Vendored && file.Kind != kind.Generated
}

var templateExtensions = text.Set(".html .htm .erb .haml .slim .jinja .jinja2 .j2 .twig .ejs .hbs .pug .njk .heex .eex .cshtml .razor .jsp .tmpl .gohtml .templ .liquid")

// isCode reports whether a string in a file is something that the program uses, and not a part of a document or of data.
func (s *source) isCode() bool {
	if templateExtensions[path.Ext(s.path)] {
		return s.kind != kind.Docs
	}
	return lang.Named(s.language).Category == lang.Code
}

// lineAt returns the number of the line that holds a byte.
func (s *source) lineAt(offset int) int {
	low, high := 1, s.Count()
	for low < high {
		if middle := (low + high + 1) / 2; s.Offset(middle) <= offset {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

// block returns a line and the lines below it that are indented further, with the bracket or "end" that closes them.
func (s *source) block(line int) text.Range {
	indent, end := indentation(s.Line(line)), line
	for next := line + 1; next <= s.Count(); next++ {
		content := strings.TrimSpace(s.Line(next))
		if content == "" {
			continue
		}
		if indentation(s.Line(next)) <= indent {
			if content == "end" || strings.IndexByte(")]}", content[0]) >= 0 && end > line {
				end = next
			}
			break
		}
		end = next
	}
	return text.Range{Start: line, End: end}
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return hasAnyPrefix(line, "//", "/*", "* ", "-- ", "<!--") || strings.HasPrefix(line, "#") && !hasAnyPrefix(line, "#[", "#{")
}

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
