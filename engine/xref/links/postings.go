package links

import (
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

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

// isProductCode is false for tests, documents, and vendored or generated files.
func isProductCode(file *index.File) bool {
	return file.Kind != kind.Test && file.Kind != kind.Docs && file.Kind != kind.Vendored && file.Kind != kind.Generated
}
