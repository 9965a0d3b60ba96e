package console

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestWhatAConsoleSends(t *testing.T) {
	long := strings.Repeat("j", 300)
	for name, c := range map[string]struct{ bursts, want []string }{
		"keys":                  {[]string{"j", "q", "\r"}, []string{"j", "q", "\r"}},
		"keys that come close":  {[]string{"jjx\r"}, []string{"jjx\r"}},
		"a held key":            {[]string{long}, []string{long[:255], long[255:]}},
		"arrows and the mouse":  {[]string{"\x1b[A\x1b[<0;12;7M"}, []string{"\x1b[A", "\x1b[<0;12;7M"}},
		"accents keep order":    {[]string{"aé😀b"}, []string{"a", "sent é", "sent 😀", "b"}},
		"a marked paste":        {[]string{"i\x1b[200~q\rné\x1b[201~\r"}, []string{"i", "sent [q\rné]", "\r"}},
		"a paste in pieces":     {[]string{"\x1b[200~one ", "two and three ", "four\x1b[201~"}, []string{"sent [one two and three four]"}},
		"an unmarked paste":     {[]string{"fix it\rquit"}, []string{"sent [fix it\rquit]"}},
		"a phrase from the IME": {[]string{"日本"}, []string{"sent 日", "sent 本"}},
	} {
		var got []string
		var console typed
		send := func(msg tea.Msg) { got = append(got, "sent "+msg.(tea.KeyMsg).String()) }
		buffer := make([]byte, 4096)
		for _, burst := range c.bursts {
			console.add(burst)
			for count := console.read(buffer, send); count > 0; count = console.read(buffer, send) {
				got = append(got, string(buffer[:count]))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
