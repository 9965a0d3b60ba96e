package job

import (
	"strings"
	"unicode"

	"ctxpan/engine/task"
	"ctxpan/index/text"
)

// word is a word of a task, a quoted phrase, or a mark of punctuation.
type word struct {
	text   string
	lower  string // empty for code, so that `move` is never taken for the verb
	isCode bool
}

type sentence []word

var wordPattern = text.Pattern("`[^`]+`|\"[^\"]+\"|\\B'[^']+'\\B|\\B\\.\\w+\\([^()]*\\)|(?:--?|[$@:])?[\\pL_][\\pL\\pN_]*(?:(?:\\.|::|#|->|-|/)[\\pL_$][\\pL\\pN_]*)*(?:\\([^()]*\\))?|[,;:.?!(—]|->|=>|→")

func split(wording string) (words sentence) {
	for _, written := range wordPattern().FindAllString(strings.ReplaceAll(wording, "``", "`"), -1) {
		w := word{text: strings.Trim(written, "`\"'")}
		if name, _, isCall := strings.Cut(w.text, "("); isCall && name != "" {
			w.text = strings.TrimPrefix(name, ".")
		}
		w.isCode = w.text != written || strings.HasPrefix(written, "-") && written != "->" || len(written) > 2 && (strings.ContainsAny(written, "_.:#$@/") || hasInnerCapital(written))
		w.isCode = w.isCode && written != "i.e" && written != "e.g"
		if !w.isCode {
			w.lower = strings.ToLower(written)
		}
		words = append(words, w)
	}
	return words
}

// hasInnerCapital is true of resetToken and ResetToken, but not of Reset or API.
func hasInnerCapital(written string) bool {
	return strings.ContainsFunc(written[1:], unicode.IsUpper) && strings.ContainsFunc(strings.TrimSuffix(written, "s"), unicode.IsLower)
}

// cues are phrases, with "_" for a space and a closing "*" on a word for any ending.
type cues string

// at returns the length in words of the longest cue that starts at a position, or 0.
func (c cues) at(words sentence, start int) (longest int) {
	for cue := range strings.FieldsSeq(string(c)) {
		length := 0
		for part := range strings.SplitSeq(cue, "_") {
			prefix, isOpen := strings.CutSuffix(part, "*")
			at := start + length
			if at < 0 || at >= len(words) || words[at].lower != part && (!isOpen || !strings.HasPrefix(words[at].lower, prefix)) {
				length = 0
				break
			}
			length++
		}
		longest = max(longest, length)
	}
	return longest
}

// find returns where the first cue starts and ends, or -1 twice.
func (c cues) find(words sentence) (start, end int) {
	for at := range words {
		if length := c.at(words, at); length > 0 {
			return at, at + length
		}
	}
	return -1, -1
}

func (c cues) in(words sentence) bool {
	start, _ := c.find(words)
	return start >= 0
}

// opening returns the words of the cue that starts a sentence, if one does.
func (c cues) opening(words sentence) []string {
	return strings.Fields(words[:c.at(words, 0)].String())
}

// skip returns the first position from start at which no cue stands.
func (c cues) skip(words sentence, start int) int {
	for c.at(words, start) > 0 {
		start += c.at(words, start)
	}
	return start
}

// until returns the words before the first cue.
func (c cues) until(words sentence) sentence {
	if start, _ := c.find(words); start >= 0 {
		return words[:start]
	}
	return words
}

func (s sentence) String() string {
	texts := make([]string, len(s))
	for at, w := range s {
		texts[at] = w.text
	}
	return strings.Join(texts, " ")
}

const (
	punctuation cues = ", ; : . ? ! ( —"
	determiners cues = "the a an our my this that these those its their all every each any existing current old"
)

// isSpecific reports whether a word could name something in a repository.
func (w word) isSpecific() bool {
	return w.isCode || len(w.text) > 1 && !task.IsCommon(w.lower) && unicode.IsLetter([]rune(w.text)[0])
}

// isSpelledLikeCode is true of lz4 and sort-packages, which may yet be prose.
func (w word) isSpelledLikeCode() bool {
	return strings.ContainsAny(w.text, "-0123456789") && w.isSpecific()
}

func (w word) hasCapital() bool { return strings.ToLower(w.text) != w.text }
