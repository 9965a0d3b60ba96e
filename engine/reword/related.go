package reword

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

const (
	maxRelated      = 3
	associatedFiles = 4
)

// Related returns words that the repository's definitions use where the task says word:
// its synonyms or, if it has none here, the names that the repository's own text puts beside it.
func (v Vocabulary) Related(word string) []string {
	related := slices.DeleteFunc(task.Synonyms(word), func(other string) bool {
		return v.Task.Has(other) || slices.Contains(v.Dropped, other) || !v.isInNames(terms.Stem(other))
	})
	if len(related) == 0 && !v.isInNames(terms.Stem(word)) {
		related = v.associates(terms.Stem(word))
	}
	return related[:min(len(related), maxRelated)]
}

var fileStems = index.OncePerSnapshot(func(s *index.Snapshot) []string {
	stems := make([]string, len(s.Files))
	for id := range s.Files {
		stems[id] = xref.Stem(s.Files[id].Path)
	}
	return stems
})

func (v Vocabulary) isInNames(term string) bool {
	isFileName := func(stem string) bool { return strings.HasPrefix(stem, term) && terms.Stem(stem) == term }
	isWanted := func(p index.Posting) bool { return v.IsPrimary(v.Files[p.File].Kind) }
	return slices.ContainsFunc(fileStems(v.Snapshot), isFileName) || slices.ContainsFunc(v.Postings(lexical.Names, term), isWanted)
}

// associates returns the rare parts of names that most often share a line with term.
func (v Vocabulary) associates(term string) []string {
	postings := v.Postings(lexical.Body, term)
	slices.SortFunc(postings, func(a, b index.Posting) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.File, b.File))
	})
	matcher := terms.NewVocabulary([]string{term}).Matcher()
	together, lines := map[string]int{}, 0
	for _, p := range postings[:min(len(postings), associatedFiles)] {
		for line := range strings.Lines(v.Document(p.File).Text) {
			found := false
			matcher.Each(line[:min(len(line), 300)], func(int32) { found = true })
			if !found || lines == 40 {
				continue
			}
			lines++
			for _, word := range task.Parse(line[:min(len(line), 300)], nil, nil).Keywords(20) {
				together[strings.ToLower(word)]++
			}
		}
	}
	words := slices.DeleteFunc(slices.Sorted(maps.Keys(together)), func(word string) bool {
		stem := terms.Stem(word)
		isFrequent := together[word] >= 2 && 3*together[word] >= lines && len(word) >= 4
		return !isFrequent || v.Task.Has(word) || slices.Contains(v.Dropped, word) || !v.isInNames(stem) || 5*len(v.Postings(lexical.Body, stem)) > max(len(v.Files), 15)
	})
	slices.SortStableFunc(words, func(a, b string) int { return together[b] - together[a] })
	return words
}
