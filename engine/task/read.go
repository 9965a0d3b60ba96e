package task

import (
	"slices"
	"strings"

	"ctxpan/index/terms"
)

func (t *Task) readBody(body string) {
	var prose strings.Builder
	fenced, proseWords := false, 0
	for line := range strings.Lines(body) {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1:
			fenced = !fenced
		case trimmed == "" || len(trimmed) < 200 && formLine().MatchString(trimmed):
		case fenced || looksLikeCode(trimmed):
			t.read(trimmed, Code)
		case proseWords < leadWords:
			proseWords += len(strings.Fields(trimmed))
			t.read(trimmed, Prose, Lead)
			prose.WriteString(line)
		default:
			t.read(trimmed, Prose)
			prose.WriteString(line)
		}
	}
	t.Prose = prose.String()
}

// looksLikeCode tells code and logs from sentences: code has more brackets and signs than stop words.
func looksLikeCode(line string) bool {
	for _, opening := range []string{">>>", "$ ", "File \"", "at ", "import ", "from ", "def ", "class ", "return ", "#include"} {
		if strings.HasPrefix(line, opening) && !strings.HasSuffix(line, ".") {
			return true
		}
	}
	smallWords := 0
	for word := range strings.FieldsSeq(line) {
		if stopWords[strings.ToLower(word)] {
			smallWords++
		}
	}
	marks := 0
	for _, mark := range "=(){}[];" {
		marks += strings.Count(line, string(mark))
	}
	return marks > smallWords && smallWords < 3
}

// read adds the terms and names of one line, and the line as a phrase.
func (t *Task) read(line string, zones ...Zone) {
	var phrase []int32
	previous, previousEnd, ticks := "", 0, 0
	for at, word := range terms.Words(line) {
		between := line[min(previousEnd, at):at]
		ticks += strings.Count(between, "`")
		parts, whole := terms.Split(word)
		isMember := previous != "" && (between == "." || between == "::" || between == "#" || between == "->" || between == "().")
		marked := ticks%2 == 1 || strings.HasPrefix(line[at+len(word):], "(") || isMember && len(previous) > 1
		isCommon := whole == "" && !marked && stopWords[strings.ToLower(word)]
		isFragment := terms.IsFragment(line, at, word)
		spelled := slices.Collect(terms.Parts(word))
		for i, part := range parts {
			spelling := word
			if len(spelled) == len(parts) {
				spelling = spelled[i]
			}
			isFiller := whole != "" && stopWords[strings.ToLower(spelling)]
			term := t.count(Term{Text: part, Word: spelling, Common: isCommon || isFiller, isMinor: isFragment}, zones)
			if !terms.IsCharacter(word) {
				phrase = append(phrase, term)
			}
		}
		if whole != "" {
			t.count(Term{Text: whole, Word: word, Compound: true}, zones)
		}
		if name := t.name(word, isCommon || isFragment); name != nil {
			name.InHeadline = name.InHeadline || zones[0] == Headline
			name.InProse = name.InProse || zones[0] != Code
			name.IsCode = name.IsCode || marked || whole != "" || strings.Contains(word, "_") || zones[0] == Code
			if isMember && !slices.Contains(name.Owners, previous) {
				name.Owners = append(name.Owners, previous)
			}
		}
		previous, previousEnd = word, at+len(word)
	}
	t.Phrases = append(t.Phrases, phrase)
}

// count records one use of a term, and returns its position, or terms.None past the limit.
func (t *Task) count(term Term, zones []Zone) int32 {
	at, known := t.termAt[term.Text]
	if !known {
		if len(t.Terms)-t.fragments >= maxTerms || term.isMinor && t.fragments >= maxTerms {
			return terms.None
		}
		if term.isMinor {
			t.fragments++
		}
		at = int32(len(t.Terms))
		t.termAt[term.Text] = at
		t.Terms = append(t.Terms, term)
	}
	if !term.Common {
		t.Terms[at].Common = false
		t.Terms[at].isMinor = t.Terms[at].isMinor && term.isMinor
		for _, zone := range zones {
			t.Terms[at].counts[zone]++
		}
	}
	return at
}

// name returns the entry for a word, which it adds if the word could be an identifier.
func (t *Task) name(word string, isCommon bool) *Name {
	at, known := t.nameAt[word]
	if !known {
		if isCommon || len(word) < 2 && t.Headline != word || word[0] <= '9' || len(t.Names) >= maxNames {
			return nil
		}
		at = len(t.Names)
		t.nameAt[word] = at
		t.Names = append(t.Names, Name{Text: word})
	}
	return &t.Names[at]
}
