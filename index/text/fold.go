package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// accents are the marks that writers may leave out: those of Latin, Greek and Cyrillic letters,
// and the vowel points of Hebrew and Arabic. In other scripts a mark makes another letter.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036F, Stride: 1},
	{Lo: 0x0591, Hi: 0x05BD, Stride: 1},
	{Lo: 0x05C1, Hi: 0x05C2, Stride: 1},
	{Lo: 0x064B, Hi: 0x065F, Stride: 1},
	{Lo: 0xFE00, Hi: 0xFE0F, Stride: 1}, // variation selectors
}}

// plainLetters spells the letters that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ß': "ss", 'ẞ': "SS", 'æ': "ae", 'Æ': "Ae", 'œ': "oe", 'Œ': "Oe", 'ø': "o", 'Ø': "O",
	'ł': "l", 'Ł': "L", 'đ': "d", 'Đ': "D", 'ħ': "h", 'Ħ': "H", 'ı': "i", 'ς': "σ",
}

// Fold gives all spellings of s one form: composed or decomposed, with or without accents, of full or half width.
// It keeps case.
func Fold(s string) string {
	if IsASCII(s) {
		return s
	}
	var bare strings.Builder
	bare.Grow(len(s))
	for _, r := range norm.NFKD.String(s) {
		if plain := plainLetters[r]; plain != "" {
			bare.WriteString(plain)
		} else if !unicode.Is(accents, r) {
			bare.WriteRune(r)
		}
	}
	return Compose(bare.String())
}

// Compose gives the composed and decomposed spellings of s one form, and keeps its accents.
func Compose(s string) string {
	if IsASCII(s) {
		return s
	}
	return norm.NFC.String(s)
}
