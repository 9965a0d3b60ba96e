package prime

import (
	"testing"

	"ctxpan/engine/language"
	"ctxpan/engine/pack"
)

func TestSummary(t *testing.T) {
	small := &pack.Pack{Tokens: 100, Budget: 2000}
	for want, result := range map[string]Result{
		"nothing changed since main · 100 / 2,000 tokens · saved 0 tokens over a full prime": {Pack: small, Since: "main", FullTokens: 40},
		"no change can be shown since main · 100 / 2,000 tokens · saved 1 token over a full prime": {
			Pack: small, Since: "main", FullTokens: 101, Gaps: []string{"the commit is missing"},
		},
		"3 files changed since main · 1 pending · 1 left out · 100 / 2,000 tokens · saved about 13,000 tokens over a full prime": {
			Pack: small, Since: "main", FullTokens: 12_700, FullRough: true, Files: []File{{Extent: pack.InFull}, {Extent: pack.Pending}, {Extent: LeftOut}},
		},
		"full prime · go · 1 file whole · 1 outlined · 100 tokens": {
			Pack: &pack.Pack{Tokens: 100}, IsFull: true, Language: language.Detection{Language: "go"}, Files: []File{{Extent: pack.InFull}, {Extent: Outlined}},
		},
	} {
		if got := result.Summary(); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}
