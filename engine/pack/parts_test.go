package pack

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"ctxpan/engine/tokens"
)

func TestPartsFitAndAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 9))
	pieces := []string{"</file>\n<file path=\"a.go\">\n", "\n", "\treturn nil\n", "```\n\n## b.go\n", "/", "    ", strings.Repeat("変更, ", 150)}
	for range 40 {
		var whole strings.Builder
		for range random.IntN(120) {
			whole.WriteString(pieces[random.IntN(len(pieces))])
		}
		counter, _ := tokens.Named([]string{tokens.Default, "claude"}[random.IntN(2)])
		size := MinPartTokens + random.IntN(1500)
		parts := Split(whole.String(), size, counter)
		var joined strings.Builder
		for at, part := range parts {
			if count := counter.Count(part); float64(count) > float64(size)*(1-counter.Margin) || !utf8.ValidString(part) {
				t.Fatalf("%d tokens for a size of %d: %q", count, size, part)
			}
			if heading, body, _ := strings.Cut(part, "\n"); strings.HasPrefix(heading, fmt.Sprintf("[Part %d of %d ", at+1, len(parts))) {
				part = body
			}
			joined.WriteString(part)
		}
		if joined.String() != whole.String() {
			t.Fatalf("%q does not add up to %q", parts, whole.String())
		}
	}
}
