package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible replaces what a terminal would obey with symbols that it shows. Tabs and line ends stay.
func Visible(s string) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(s); {
		if b := s[at]; ' ' <= b && b <= '~' || b == '\n' || b == '\t' {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		if isControl(r) || size == 1 { // a lone byte is not UTF-8
			out.WriteString(s[copied:at])
			out.WriteString(symbol(r))
			copied = at + size
		}
		at += size
	}
	if copied == 0 {
		return s
	}
	out.WriteString(s[copied:])
	return out.String()
}

func symbol(r rune) string {
	switch {
	case r < ' ':
		return string('␀' + r)
	case r == utf8.RuneError:
		return string(r)
	}
	return fmt.Sprintf("⟨U+%04X⟩", r)
}

var flatten = strings.NewReplacer("\n", "␊", "\t", "␉")

// VisibleLine is Visible for what must stay on one line, such as a path.
func VisibleLine(s string) string { return flatten.Replace(Visible(s)) }

func isControl(r rune) bool {
	reordersText := '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
	return reordersText || unicode.IsControl(r) && r != '\n' && r != '\t'
}

// VisibleJSON escapes the controls that JSON allows in a string and a terminal would obey. The value stays the same.
func VisibleJSON(encoded string) string {
	var out strings.Builder
	for _, r := range encoded {
		if isControl(r) {
			_, _ = fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
