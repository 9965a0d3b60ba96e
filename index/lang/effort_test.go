package lang

import (
	"strings"
	"testing"
)

func TestParsingGivesUpOnWhatIsNotCode(t *testing.T) {
	for _, c := range []struct {
		language, line string
		want           bool
	}{
		{"cpp", "0x00, 0xff,\n", false},
		{"c", "\"ab\",\n", false},
		{"java", "X(a, 1),\n", false},
		{"python", "some plain words here.\n", false},
		{"cpp", "int f(int x) { return g(x, 1) + 2; }\n", true},
		{"cpp", "EXPORT int NORETURN f(int x) { return @x; }\n", true},
		{"python", "0x00, 0xff,\n", true},
	} {
		if _, parsed := Named(c.language).Grammar.Parse(strings.Repeat(c.line, 100_000/len(c.line))); parsed != c.want {
			t.Errorf("%s of %q: parsed is %t", c.language, c.line, parsed)
		}
	}
}
