package task

import (
	"slices"
	"strings"
	"testing"
)

func TestPathsOfTheProjectAreMentionedWhole(t *testing.T) {
	paths := []string{
		"src/shop/+page.server.ts", "app/(site)/blog/[id]/page.tsx", "app/(site)/cart/[id]/page.tsx", "pages/[...slug].vue",
		"My App/Cart View.swift", "View.swift", "docs/notes (1).txt", "lib/cafe\u0301.py", "lib/计算.py", "c++/a", "bin/run all", "a%20b.go",
		".eslintrc", "(tools)/run",
	}
	for written, want := range map[string][]Mention{
		"crash in src/shop/+page.server.ts.":              {{Path: "src/shop/+page.server.ts"}},
		"at load (/srv/src/shop/+page.server.ts:12:20)":   {{"srv/src/shop/+page.server.ts", 12, 1}},
		"(see app/(site)/blog/[id]/page.tsx)":             {{Path: "app/(site)/blog/[id]/page.tsx"}},
		`C:\x\app\(site)\blog\[id]\page.tsx(7,1): error`:  {{"x/app/(site)/blog/[id]/page.tsx", 7, 1}},
		`app/\(site\)/blog/\[id\]/page.tsx`:               {{Path: "app/(site)/blog/[id]/page.tsx"}},
		"x.org/app/(site)/cart/%5Bid%5D/page.tsx#L3":      {{Path: "x.org/app/(site)/cart/[id]/page.tsx", Line: 3}},
		"[...slug].vue is blank":                          {{Path: "[...slug].vue"}},
		"in My App/Cart View.swift and View.swift":        {{Path: "My App/Cart View.swift"}, {Path: "View.swift"}},
		`open My\ App/Cart\ View.swift`:                   {{Path: "My App/Cart View.swift"}},
		"in ShoppingCart View.swift":                      {{Path: "View.swift"}},
		"in Cart View.swift.bak":                          {{Path: "View.swift.bak"}},
		"`docs/notes (1).txt`":                            {{Path: "docs/notes (1).txt"}},
		`File "lib/café.py", line 4, in brew`:             {{"lib/cafe.py", 4, 1}},
		`modified: "lib/caf\303\251.py"`:                  {{Path: "lib/cafe.py"}},
		"请看lib/计算.py的错误":                                  {{Path: "lib/计算.py"}},
		"c++/a and bin/run all fail":                      {{Path: "c++/a"}, {Path: "bin/run all"}},
		"run all with .eslintrc, then run":                {{Path: "run all"}, {Path: ".eslintrc"}},
		"a%20b.go":                                        {{Path: "a b.go"}},
		"total=a.price+page.tax (not a path) [x].forEach": {{Path: "a.price"}, {Path: "page.tax"}},
	} {
		parsed := Parse(written, nil, nil)
		parsed.RecognisePaths(UnusualAmong(slices.Values(paths)))
		if !slices.Equal(parsed.Mentions, want) {
			t.Errorf("%s mentions %+v, want %+v", written, parsed.Mentions, want)
		}
	}
}

func TestOneChineseCharacterIsAWord(t *testing.T) {
	weightOfTax := func(written string) float32 {
		parsed := Parse(written, nil, nil)
		return parsed.Terms[parsed.termAt["税"]].Weight()
	}
	if alone, inside := weightOfTax("计算 税"), weightOfTax("计算税的方法"); alone != 1 || inside != minorWeight {
		t.Errorf("alone it weighs %g, and in a sentence %g", alone, inside)
	}
	if got, want := Parse("请求书 税", nil, nil).Keywords(9), []string{"请求", "求书", "税"}; !slices.Equal(got, want) {
		t.Errorf("keywords %q, want %q", got, want)
	}
}

func TestCharactersTakeNoRoomFromPairs(t *testing.T) {
	var long strings.Builder
	for i := range maxTerms {
		long.WriteRune('丠' + rune(i))
	}
	if parsed := Parse(long.String(), nil, nil); len(parsed.Phrases[0]) != maxTerms-1 || slices.Min(parsed.Phrases[0]) < 0 {
		t.Errorf("the phrase is %v, want each of %d pairs", parsed.Phrases[0], maxTerms-1)
	}
}
