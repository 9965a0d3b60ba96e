package embed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// rules are a BERT tokenizer's settings.
type rules struct {
	Clean, IsolateChinese, StripAccents, Lowercase bool

	Prefix       string // of a piece that continues a word
	MaxWordRunes int
	Unknown      int32
	Added        []addedToken // longest first
}

// addedToken is matched in the text before that is cut into words.
type addedToken struct {
	ID         int32  `json:"id"`
	Content    string `json:"content"`
	SingleWord bool   `json:"single_word"`
	Normalized bool   `json:"normalized"` // it is matched in the normalised text
}

// tokenizer gives the ids that the tokenizers library does, without the unknown one.
type tokenizer struct {
	rules
	vocabulary
	raw, normalised map[byte][]addedToken // by first byte
}

func newTokenizer(r rules, v vocabulary) *tokenizer {
	t := &tokenizer{r, v, map[byte][]addedToken{}, map[byte][]addedToken{}}
	for _, token := range r.Added {
		group := t.raw
		if token.Normalized {
			group = t.normalised
		}
		group[token.Content[0]] = append(group[token.Content[0]], token)
	}
	return t
}

func (t *tokenizer) appendIDs(ids []int32, text string) []int32 {
	return t.aroundAdded(ids, text, t.raw, func(ids []int32, text string) []int32 {
		return t.aroundAdded(ids, t.normalise(text), t.normalised, t.appendWords)
	})
}

// aroundAdded appends the added tokens in text, and leaves what lies between them to rest.
func (t *tokenizer) aroundAdded(ids []int32, text string, added map[byte][]addedToken, rest func([]int32, string) []int32) []int32 {
	var starts [256]bool
	for first := range added {
		starts[first] = true
	}
	done := 0
	for at := 0; at < len(text) && len(added) > 0; at++ {
		if !starts[text[at]] {
			continue
		}
		for _, token := range added[text[at]] {
			if !strings.HasPrefix(text[at:], token.Content) {
				continue
			}
			end := at + len(token.Content)
			if !token.SingleWord || standsAlone(text[:at], text[end:]) {
				ids, done = rest(ids, text[done:at]), end
				if token.ID != t.Unknown {
					ids = append(ids, token.ID)
				}
			}
			at = end - 1
			break
		}
	}
	return rest(ids, text[done:])
}

func standsAlone(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Pc) }
	return !inWord(last) && !inWord(next)
}

func (r *rules) normalise(text string) string {
	out, plain := make([]byte, 0, len(text)), true
	for _, c := range text {
		switch {
		case ' ' <= c && c <= '~':
			out = append(out, byte(c))
		case r.Clean && (c == '\t' || c == '\n' || c == '\r'):
			out = append(out, ' ')
		case r.Clean && (c == utf8.RuneError || unicode.In(c, unicode.Cc, unicode.Cf, unicode.Co)):
		case r.Clean && unicode.IsSpace(c):
			out = append(out, ' ')
		case r.IsolateChinese && isChinese(c):
			out, plain = append(utf8.AppendRune(append(out, ' '), c), ' '), false
		default:
			out, plain = utf8.AppendRune(out, c), false
		}
	}
	text = string(out)
	if r.StripAccents && !plain {
		text = strings.Map(func(c rune) rune {
			if c >= utf8.RuneSelf && unicode.Is(unicode.Mn, c) {
				return -1
			}
			return c
		}, norm.NFD.String(text))
	}
	if r.Lowercase {
		text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307")) // the one letter that becomes two
	}
	return text
}

// isChinese has BERT's own ranges, which are not quite the Han script.
func isChinese(c rune) bool {
	return 0x3400 <= c && c <= 0x4DBF || 0x4E00 <= c && c <= 0x9FFF || 0xF900 <= c && c <= 0xFAFF || 0x20000 <= c && c <= 0x2A6DF ||
		0x2A700 <= c && c <= 0x2B81F || 0x2B920 <= c && c <= 0x2CEAF || 0x2F800 <= c && c <= 0x2FA1F
}

// appendWords cuts text at spaces and around each punctuation mark.
func (t *tokenizer) appendWords(ids []int32, text string) []int32 {
	start := 0
	for at, c := range text {
		if c < utf8.RuneSelf && isAlphanumeric(byte(c)) {
			continue
		}
		isMark := '!' <= c && c <= '~' || c >= utf8.RuneSelf && unicode.IsPunct(c)
		if !isMark && !unicode.IsSpace(c) {
			continue
		}
		if at > start {
			ids = t.appendPieces(ids, text[start:at])
		}
		start = at + utf8.RuneLen(c)
		if isMark {
			ids = t.appendPieces(ids, text[at:start])
		}
	}
	return t.appendPieces(ids, text[start:])
}

func isAlphanumeric(b byte) bool { return 'a' <= b|32 && b|32 <= 'z' || '0' <= b && b <= '9' }

// appendPieces covers word with the longest pieces that fit, or adds nothing if it cannot.
func (t *tokenizer) appendPieces(ids []int32, word string) []int32 {
	if len(word) > t.MaxWordRunes && utf8.RuneCountInString(word) > t.MaxWordRunes {
		return ids
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = t.Prefix {
		id, length := t.longest(prefix, word)
		if length == 0 {
			return ids[:before]
		}
		word = word[length:]
		if id != t.Unknown {
			ids = append(ids, id)
		}
	}
	return ids
}
