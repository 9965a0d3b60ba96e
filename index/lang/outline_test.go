package lang

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"
	"pgregory.net/rapid"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// A sample is a file in testdata, named as it would be in a project, with .txt added.
// Its outline is in testdata/TestOutlines, which -update writes.
type sample struct{ name, code string }

func samples(t testing.TB) []sample {
	names, err := filepath.Glob("testdata/*.txt")
	if err != nil || names == nil {
		t.Fatal("no samples", err)
	}
	var all []sample
	for _, name := range names {
		code, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, sample{strings.TrimSuffix(filepath.Base(name), ".txt"), string(code)})
	}
	return all
}

// describe gives a line to each definition: its role, owner and name, its lines, and those of its signature.
func describe(outline syntax.Outline) string {
	var out strings.Builder
	for _, def := range outline.Definitions {
		role := []string{"function", "type", "value", "declaration", "scope", "heading", "key"}[def.Role]
		if def.IsTest {
			role += " (test)"
		}
		name := strings.TrimPrefix(def.Owner+"."+def.Name, ".")
		fmt.Fprintf(&out, "%s %s %d-%d, signature %d-%d\n", role, name, def.Lines.Start, def.Lines.End, def.Signature.Start, def.Signature.End)
	}
	var uses []string
	for _, use := range outline.Uses {
		uses = append(uses, use.Name)
	}
	fmt.Fprintf(&out, "uses %v\nunqualified %v\nimports %q\npackages %v\n", uses, outline.Unqualified, outline.Imports, outline.Packages)
	return strings.NewReplacer("uses []\n", "", "unqualified []\n", "", "imports []\n", "", "packages []\n", "").Replace(out.String())
}

func TestOutlines(t *testing.T) {
	tested := map[*Language]bool{plain: true}
	for _, s := range samples(t) {
		language := Of(s.name, s.code)
		tested[language] = true
		t.Run(s.name, func(t *testing.T) { golden.RequireEqual(t, []byte(describe(language.Outline(s.code)))) })
	}
	for _, language := range All {
		if !tested[language] {
			t.Errorf("%s has no sample", language.Name)
		}
	}
}

// Whatever state an edit leaves a file in, its outline stays within it, and its regions cover every line once.
func TestOutlinesOfBrokenFiles(t *testing.T) {
	for _, s := range samples(t) {
		language := Of(s.name, s.code)
		pieces := append(strings.SplitAfter(s.code, "\n"), s.code, "\n", "\xff", strings.Repeat("    x(1)\n", 70))
		pieces = append(pieces, regexp.MustCompile(`\w+ ?|\W`).FindAllString(s.code, -1)...)
		t.Run(s.name, rapid.MakeCheck(func(t *rapid.T) {
			start := s.code[:rapid.IntRange(0, len(s.code)).Draw(t, "cut")]
			content := start + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
			lines, outline := text.NewLines(content), language.Outline(content)
			next := 1
			for _, region := range outline.Regions(lines) {
				if region.Start != next || region.End < region.Start {
					t.Fatalf("region %v where line %d was due", region.Range, next)
				}
				next = region.End + 1
			}
			if next != lines.Count()+1 {
				t.Fatalf("regions end at %d of %d lines", next-1, lines.Count())
			}
			for _, def := range outline.Definitions {
				if !slices.IsSorted([]int{1, def.Lines.Start, def.Signature.Start, def.Signature.End, def.Lines.End, lines.Count()}) {
					t.Fatalf("%+v is out of order in %d lines", def, lines.Count())
				}
			}
		}))
	}
}

func TestATestIsOneRegion(t *testing.T) {
	oneTest := "  // Why.\n  it('works', () => {\n    const options = {\n      run: () => 1,\n    }\n" + strings.Repeat("    check()\n", 24) + "  })\n"
	content := "describe('all', () => {\n" + oneTest + oneTest + "})\n"
	outline := javascript.Outline(content)
	var got []text.Range
	for _, region := range outline.Regions(text.NewLines(content)) {
		got = append(got, region.Range)
	}
	if want := []text.Range{{Start: 1, End: 1}, {Start: 2, End: 31}, {Start: 32, End: 62}}; !slices.Equal(got, want) {
		t.Errorf("regions are %v, want %v", got, want)
	}
}
