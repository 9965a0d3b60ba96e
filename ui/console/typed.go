// Package console hides how a Windows console differs from a Unix terminal.
package console

import (
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// Nobody types this many characters between two reads.
const minUnmarkedPaste = 8

// typed is what a Windows console has sent, and the app has not yet had.
// bubbletea decodes bytes by the system's code page there, so only ASCII may go through it.
type typed struct{ pending string }

// add takes characters that arrived together. It marks a paste itself, as the console of Windows 10 does not.
func (t *typed) add(burst string) {
	first, _ := utf8.DecodeRuneInString(burst)
	isHeldKey := strings.Trim(burst, string(first)) == ""
	isInPaste := strings.Contains(t.pending, ansi.BracketedPasteStart)
	if utf8.RuneCountInString(burst) >= minUnmarkedPaste && !isHeldKey && !isInPaste && !strings.Contains(burst, "\x1b") {
		burst = ansi.BracketedPasteStart + burst + ansi.BracketedPasteEnd
	}
	t.pending += burst
}

// read sends the pastes and other text that come first, and then copies out the ASCII that follows them.
func (t *typed) read(into []byte, send func(tea.Msg)) int {
	for t.pending != "" {
		if rest, isPaste := strings.CutPrefix(t.pending, ansi.BracketedPasteStart); isPaste {
			pasted, after, isWhole := strings.Cut(rest, ansi.BracketedPasteEnd)
			if !isWhole {
				return 0
			}
			t.pending = after
			send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(pasted), Paste: true})
			continue
		}
		first, size := utf8.DecodeRuneInString(t.pending)
		if first < utf8.RuneSelf {
			break
		}
		t.pending = t.pending[size:]
		send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{first}})
	}
	count := copy(into, leadingKeys(t.pending))
	t.pending = t.pending[count:]
	return count
}

// bubbletea holds back the end of a read that fills its buffer of 256 bytes, and what is sent next would overtake that.
const maxRead = 255

// leadingKeys returns the ASCII at the start of pending, up to the next escape sequence.
func leadingKeys(pending string) string {
	for at := 1; at < len(pending); at++ {
		if at == maxRead || pending[at] >= utf8.RuneSelf || pending[at] == ansi.ESC {
			return pending[:at]
		}
	}
	return pending
}
