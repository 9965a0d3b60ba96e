package dialog

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/sahilm/fuzzy"
)

// A word that a label holds as it was typed beats any scattering of its letters. These add up.
const (
	maxScatteredScore = 900
	wholeWordScore    = 1000
	inNameScore       = 400 // in the label's last part, such as a file's name
	startsNameScore   = 200
	isNameScore       = 200 // but for an extension
)

// Fuzzy searches the labels of a list, which it loads once. Every word of a query must match, in any order.
func Fuzzy(load func() ([]Choice, error)) Search {
	load = sync.OnceValues(load)
	return func(_ context.Context, query string) ([]Choice, int, error) {
		choices, err := load()
		return match(choices, strings.Fields(query)), len(choices), err
	}
}

type candidate struct {
	choice  *Choice
	score   int
	matched []int
}

type candidates []candidate

func (c candidates) String(i int) string { return c[i].choice.Label }
func (c candidates) Len() int            { return len(c) }

func match(choices []Choice, words []string) []Choice {
	if len(words) == 0 {
		return choices
	}
	left := make(candidates, len(choices))
	for i := range choices {
		left[i].choice = &choices[i]
	}
	for _, word := range words {
		var kept candidates
		isKept := make([]bool, len(left))
		for _, found := range fuzzy.FindFromNoSort(word, left) {
			c := left[found.Index]
			score, matched := scoreWord(c.choice, word, found)
			kept = append(kept, candidate{c.choice, c.score + score, append(c.matched, matched...)})
			isKept[found.Index] = true
		}
		for i, c := range left { // a word may name the file instead, as in "save memo.go"
			if !isKept[i] && c.choice.Place != "" && strings.Contains(strings.ToLower(c.choice.Place), strings.ToLower(word)) {
				kept = append(kept, candidate{c.choice, c.score + maxScatteredScore, c.matched})
			}
		}
		left = kept
	}
	slices.SortStableFunc(left, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	matches := make([]Choice, len(left))
	for i, c := range left {
		matches[i] = *c.choice
		matches[i].Matched = c.matched
	}
	return matches
}

func scoreWord(choice *Choice, word string, scattered fuzzy.Match) (score int, matched []int) {
	label, word := strings.ToLower(choice.Label), strings.ToLower(word)
	separator := "."
	if choice.IsPath {
		separator = "/"
	}
	nameStart := strings.LastIndex(label, separator) + 1
	at := strings.LastIndex(label, word)
	if at < 0 || len(label) != len(choice.Label) {
		return min(scattered.Score, maxScatteredScore), scattered.MatchedIndexes
	}
	score = wholeWordScore
	if strings.HasPrefix(label[nameStart:], word) {
		at = nameStart
	}
	end := at + len(word)
	if end > nameStart {
		score += inNameScore
	}
	if at <= nameStart && end > nameStart {
		score += startsNameScore
		if end == len(label) || label[end] == '.' {
			score += isNameScore
		}
	}
	for offset := range word {
		matched = append(matched, at+offset)
	}
	// Of names that match alike the shorter is closer, and equal ones keep the order of the list.
	return score - (len(label) - nameStart), matched
}
