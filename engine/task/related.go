package task

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"ctxpan/index/terms"
)

// A related word counts for this many mentions in the headline.
const relatedWeight = 0.45

// Each line holds words that programmers use for one another.
//
//go:embed thesaurus.txt
var thesaurus string

var synonyms = sync.OnceValue(func() map[string][]string {
	byStem := map[string][]string{}
	for line := range strings.Lines(thesaurus) {
		group := strings.Fields(line)
		for _, word := range group {
			byStem[terms.Stem(word)] = append(byStem[terms.Stem(word)], group...)
		}
	}
	return byStem
})

// Synonyms returns the words that code may use where a task says word.
func Synonyms(word string) []string {
	stem := terms.Stem(word)
	return slices.DeleteFunc(slices.Clone(synonyms()[stem]), func(other string) bool { return terms.Stem(other) == stem })
}

// Has reports whether the task has a word, in any of its forms.
func (t *Task) Has(word string) bool {
	_, known := t.termAt[terms.Stem(word)]
	return known
}

// Relate adds related as a lesser stand-in for one of the task's words.
func (t *Task) Relate(word, related string) {
	at, known := t.termAt[terms.Whole(word)]
	if !known || t.Has(related) || int(at) >= len(t.Terms) {
		return
	}
	term := Term{Text: terms.Stem(related), Word: related, IsRelated: true}
	term.counts[Headline] = relatedWeight
	added := int32(len(t.Terms))
	t.termAt[term.Text] = added
	t.Terms = append(t.Terms, term)
	t.Terms[at].StandIns = append(t.Terms[at].StandIns, added)
}
