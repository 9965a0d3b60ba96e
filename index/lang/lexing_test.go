package lang

import (
	"strings"
	"testing"
)

func TestWhatIsNeverClosedIsOneToken(t *testing.T) {
	for _, c := range []struct{ language, opener, repeated string }{
		{"protobuf", "/*", " /* a"},
		{"protobuf", `"`, ` \"`},
		{"sql", "'", ` \'a`},
		{"sql", "$a$", " $b"},
		{"swift", `#"`, ` #" `},
		{"dart", "/*", " /*"},
		{"graphql", `"""`, ` \" `},
	} {
		if tokens := Named(c.language).Tokens.Lexer.Lex(c.opener + strings.Repeat(c.repeated, 50)); len(tokens) != 1 {
			t.Errorf("%s makes %d tokens of %s%s…", c.language, len(tokens), c.opener, c.repeated)
		}
	}
}
