package tree

import (
	"strings"
	"testing"

	grammar "github.com/tree-sitter/tree-sitter-go/bindings/go"
)

func TestQueries(t *testing.T) {
	const source = "package p\nfunc f() { g(a, 1, b); x.h() }\nfunc r() int { return 2 }\n"
	language := NewLanguage(grammar.Language())
	parsed := language.Parse(source)
	defer parsed.Close()
	for query, want := range map[string]string{
		`(function_declaration name: (_) @x)`:                             "f; r",
		`(function_declaration name: (_) @x !result)`:                     "f",
		`(argument_list (identifier) @x)`:                                 "a; b",
		`(argument_list . (_) @x)`:                                        "a",
		`(argument_list (_) @x .)`:                                        "b",
		`(argument_list (_) @x . (_) @y)`:                                 "a 1; 1 b",
		`(argument_list (identifier) @x (_) @y)`:                          "a 1; a b",
		`(return_statement "return" @x) ; a comment`:                      "return",
		`(call_expression function: [(identifier) @x (_ field: (_) @x)])`: "g; h",
		`((identifier) @x (#any-of? @x "a" "r"))`:                         "a; r",
		`((int_literal) @x (#not-eq? @x "1"))`:                            "2",
		`((identifier) @x (#match? @x "^[f-g]"))`:                         "f; g",
	} {
		compiled, err := language.Compile(query)
		if err != nil {
			t.Fatalf("%s: %v", query, err)
		}
		var matches []string
		compiled.Match(parsed, func(_ int, captures []Capture) {
			var texts []string
			for _, capture := range captures {
				texts = append(texts, source[parsed.Nodes[capture.Node].Start:parsed.Nodes[capture.Node].End])
			}
			matches = append(matches, strings.Join(texts, " "))
		})
		if got := strings.Join(matches, "; "); got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
}

func TestWhatTheMatcherLacksIsRefused(t *testing.T) {
	language := NewLanguage(grammar.Language())
	for _, query := range []string{
		`(no_such_kind)`, `(block no_such_field: (_))`, `(block`, `(block (comment)+)`, `(_expression)`,
		`((comment) (block))`, `((comment) @x (#set! @x "a"))`, `((comment) @x (#match? @x "("))`, `((comment) @x (#eq? @y "a"))`,
	} {
		if _, err := language.Compile(query); err == nil {
			t.Errorf("%s is accepted", query)
		}
	}
}
