package terms

import (
	"slices"

	"ctxpan/index/multimatch"
	"ctxpan/index/text"
)

// None stands for a part of a word that is not one of the wanted terms.
const None = -1

// Match says which wanted terms a word holds, by their position in the list.
type Match struct {
	Parts   []int32  // one for each term of the word's parts, or None
	Spelled []string // those parts, before stemming
	Whole   int32
}

// Vocabulary is a list of wanted terms.
//
// A stem is a prefix of its word but for the last letter: "happy" gives "happi". So a word that starts
// with no such prefix of a wanted term is ruled out without stemming, which is slow.
type Vocabulary struct {
	ids      map[string]int32
	prefixes *multimatch.Set // each term without its last letter
}

// NewVocabulary prepares to find wanted in text.
func NewVocabulary(wanted []string) *Vocabulary {
	ids := make(map[string]int32, len(wanted))
	var prefixes []string
	for id, term := range wanted {
		ids[term] = int32(id)
		if len(term) >= 2 { // no word has a shorter term
			prefixes = append(prefixes, term[:max(len(term)-1, 2)])
		}
	}
	return &Vocabulary{ids, multimatch.New(prefixes...)}
}

// Matcher finds a vocabulary's terms in words. It serves one goroutine.
type Matcher struct {
	*Vocabulary
	known map[string]*Match
}

// Matcher returns a new matcher for the vocabulary.
func (v *Vocabulary) Matcher() *Matcher { return &Matcher{v, make(map[string]*Match, 1024)} }

// Match returns the wanted terms in word, or nil if it has none.
func (m *Matcher) Match(word string) *Match {
	if isSimpleWord(word) && !m.prefixes.AnyStarts(word) {
		return nil
	}
	match, known := m.known[word]
	if !known {
		match = m.match(word)
		m.known[word] = match
	}
	return match
}

// isSimpleWord reports whether word is a single part in ASCII letters.
func isSimpleWord(word string) bool {
	for i := 1; i < len(word); i++ {
		if !isLower(word[i]) {
			return false
		}
	}
	return isLower(word[0] | 32)
}

func (v *Vocabulary) match(word string) *Match {
	whole, found, ascii := int32(None), false, text.IsASCII(word)
	ids, spelled := make([]int32, 0, 8), make([]string, 0, 8)
	split(word, func(piece string, isWhole bool) {
		id := int32(None)
		if !ascii || v.prefixes.AnyStarts(piece) {
			if wanted, ok := v.ids[stemFolded(piece)]; ok {
				id, found = wanted, true
			}
		}
		if isWhole {
			whole = id
		} else {
			ids, spelled = append(ids, id), append(spelled, piece)
		}
	})
	if !found {
		return nil
	}
	return &Match{slices.Clone(ids), slices.Clone(spelled), whole}
}

// Each calls found with every wanted term in text.
func (m *Matcher) Each(text string, found func(id int32)) {
	for _, word := range Words(text) {
		match := m.Match(word)
		if match == nil {
			continue
		}
		for _, id := range match.Parts {
			if id != None {
				found(id)
			}
		}
		if match.Whole != None {
			found(match.Whole)
		}
	}
}
