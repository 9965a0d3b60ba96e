package glob

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatAPatternMatches(t *testing.T) {
	paths := strings.Fields("app/[slug]/page.tsx app/u/page.tsx app/v/page.tsx app/[[...all]]/page.ts {{name}}/a.py name/a.py" +
		" cafe\u0301/menu.md resume.md résumé.md legacy/a.go src/legacy/a.go")
	for pattern, want := range map[string]string{
		"legacy":              "legacy/a.go src/legacy/a.go",
		"/legacy/":            "legacy/a.go",
		"./src":               "src/legacy/a.go",
		"app/[slug]":          "app/[slug]/page.tsx",
		"[slug]":              "app/[slug]/page.tsx",
		"**/[slug]/*.tsx":     "app/[slug]/page.tsx",
		`app/\[slug\]`:        "app/[slug]/page.tsx",
		"app/[[...all]]/**":   "app/[[...all]]/page.ts",
		"{{name}}":            "{{name}}/a.py",
		"app/[uv]":            "app/u/page.tsx app/v/page.tsx",
		"{name,src}/**/a.*":   "name/a.py src/legacy/a.go",
		"café":                "cafe\u0301/menu.md",
		"/café":               "cafe\u0301/menu.md",
		"cafe/*.md":           "cafe\u0301/menu.md",
		"resume.md":           "resume.md résumé.md",
		Exactly("résumé.md"):  "résumé.md",
		Exactly("app/[slug]"): "app/[slug]/page.tsx",
	} {
		resolved := Resolve([]string{pattern}, slices.Values(paths))
		got := slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !Matches(resolved, name) })
		if strings.Join(got, " ") != want {
			t.Errorf("%s matches %q, want %s", pattern, got, want)
		}
		for name := range strings.FieldsSeq(want) {
			if !Matches([]string{pattern}, name) {
				t.Errorf("%s misses %s unless it is resolved", pattern, name)
			}
		}
	}
}
