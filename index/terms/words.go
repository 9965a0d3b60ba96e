package terms

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A longer word is a hash or encoded data.
const maxWordBytes = 80

var isWordByte = func() (table [256]bool) {
	for b := range utf8.RuneSelf {
		table[b] = b == '_' || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
	}
	return table
}()

// Words yields each identifier or word of text with its offset.
// Scripts written without spaces yield overlapping pairs of characters and, where one may be a word, each character too.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			b := text[at]
			if b < utf8.RuneSelf && !isWordByte[b] {
				at++
				continue
			}
			end, next := wordAt(text, at)
			if next < end && mayBeWord(text[at:]) && !yield(at, text[at:next]) {
				return
			}
			if end > at && end-at <= maxWordBytes && !yield(at, text[at:end]) {
				return
			}
			at = next
		}
	}
}

// wordAt returns where the word at start ends, and where to look for the next.
func wordAt(text string, start int) (end, next int) {
	for end = start; end < len(text); {
		if isWordByte[text[end]] {
			end++
			continue
		}
		if text[end] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		unspaced := IsUnspaced(r)
		if !unspaced && (unicode.IsLetter(r) || unicode.IsMark(r)) {
			end += size
			continue
		}
		if end > start {
			break
		}
		if !unspaced {
			return start, start + size
		}
		return pairAt(text, start)
	}
	return end, end
}

// pairAt returns where the two unspaced characters at start end, and where the first does. There may be only one.
// A character is all that composes into one, such as the letters of a decomposed Korean syllable.
func pairAt(text string, start int) (end, middle int) {
	middle = start + norm.NFKC.NextBoundaryInString(text[start:], true)
	if second, _ := utf8.DecodeRuneInString(text[middle:]); !IsUnspaced(second) {
		return middle, middle
	}
	return middle + norm.NFKC.NextBoundaryInString(text[middle:], true), middle
}

// IsUnspaced reports whether r is of a script that does not set every word apart with spaces.
func IsUnspaced(r rune) bool {
	return r >= '\u0E00' && (r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// mayBeWord reports whether the first character of text is of a script that has words of one character.
func mayBeWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.In(r, unicode.Han, unicode.Hangul)
}

// IsCharacter reports whether a word is one character of an unspaced script. Pairs say all that it could of a phrase.
func IsCharacter(word string) bool {
	if word[0] < utf8.RuneSelf {
		return false
	}
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && IsUnspaced(r)
}

// IsFragment reports whether a word that Words found at an offset of composed text is one character of a longer unspaced run.
func IsFragment(text string, at int, word string) bool {
	if !IsCharacter(word) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at+len(word):])
	return IsUnspaced(before) || IsUnspaced(after)
}
