package reword

import (
	"strings"
	"unicode/utf8"

	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

const (
	minRespelled = 5 // a shorter word is one edit from too many others
	twoEditsFrom = 9
)

// Respell returns the word of the repository that a misspelt one most likely means, or "".
// It prefers a defined name, then the word that most files have. Typos in the first letter are rare.
func (v Vocabulary) Respell(word string) string {
	length := utf8.RuneCountInString(word)
	if length < minRespelled {
		return ""
	}
	edits := 1
	if length >= twoEditsFrom {
		edits = 2
	}
	if terms.IsCompound(word) {
		if name, _ := v.commonest(lexical.Defines, word, edits); name != "" {
			return name
		}
	}
	term, file := v.commonest(lexical.Body, terms.Whole(word), edits)
	if term == "" {
		return v.byStem(word)
	}
	// Stems are short, so a near one may be another word altogether.
	if spelling := v.spellingOf(term, file); edits == 2 || terms.IsCompound(word) || terms.OneEditApart(strings.ToLower(word), spelling) || len(term) > minRespelled {
		return spelling
	}
	return v.byStem(word)
}

// commonest returns the term near written that most files have, nearer ones first, and the first such file.
func (v Vocabulary) commonest(field lexical.Field, written string, maxEdits int) (best string, file index.ID) {
	most := 0
	for edits := 1; edits <= maxEdits && best == ""; edits++ {
		for _, term := range v.Near(field, written, edits) {
			if postings := v.Postings(field, term); len(postings) > most && term[0]|32 == written[0]|32 && len(term) >= minRespelled-1 {
				best, most, file = term, len(postings), firstFile(postings)
			}
		}
	}
	return best, file
}

// byStem handles a typo in a word's ending, which stops the stemmer from removing it:
// "validatoin" starts with the term "valid", whose word "validation" is one edit away.
func (v Vocabulary) byStem(word string) string {
	lower := strings.ToLower(word)
	for end := len(lower) - 2; end >= minRespelled-1; end-- {
		if postings := v.Postings(lexical.Body, lower[:end]); postings != nil {
			for _, spelled := range terms.Words(strings.ToLower(v.Document(firstFile(postings)).Text)) {
				if strings.HasPrefix(spelled, lower[:end]) && terms.OneEditApart(spelled, lower) {
					return spelled
				}
			}
		}
	}
	return ""
}

func firstFile(postings []index.Posting) index.ID {
	first := postings[0].File
	for _, p := range postings {
		first = min(first, p.File)
	}
	return first
}

// spellingOf finds how a file spells a term, since a stem is no word to show.
func (v Vocabulary) spellingOf(term string, file index.ID) string {
	matcher := terms.NewVocabulary([]string{term}).Matcher()
	for _, word := range terms.Words(v.Document(file).Text) {
		match := matcher.Match(word)
		if match == nil {
			continue
		}
		if match.Whole != terms.None {
			return word
		}
		for part := range terms.Parts(word) {
			if terms.Stem(part) == term {
				return strings.ToLower(part)
			}
		}
	}
	return term
}
