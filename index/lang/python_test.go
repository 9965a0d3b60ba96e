package lang

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"ctxpan/index/syntax"
	"ctxpan/index/tree"
)

func everydayPython(t *testing.T) string {
	data, err := os.ReadFile("testdata/parsers/everyday.py.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func ownPythonParser() tree.Parser {
	return python.Grammar.NewParser(tree.NewLanguage(python.Grammar.Language()))
}

// This also fails if python.scm or python.refs comes to ask about a node that package python leaves out.
func TestBothPythonParsersGiveOneAnalysis(t *testing.T) {
	sample, parse := everydayPython(t), ownPythonParser()
	byTreeSitter := &syntax.Grammar{Language: python.Grammar.Language, Queries: python.Grammar.Queries, References: python.Grammar.References}
	for _, source := range []string{sample, strings.TrimSpace(sample), "", "# only a comment", "def f():\n  pass\n  # last"} {
		if parse(source) == nil {
			t.Errorf("%.30q is declined", source)
		}
		got, _ := python.Grammar.Parse(source)
		want, _ := byTreeSitter.Parse(source)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the analysis is\n%+v\n%+v\nand by tree-sitter\n%+v\n%+v", got, got.References, want, want.References)
		}
	}
}

func TestDeclinedPythonIsStillOutlined(t *testing.T) {
	parse := ownPythonParser()
	for _, rest := range []string{
		"print 'two'", "type A = int", "match (a, b):\n  case _: pass", "x = (1,", "x = 'open", "x = f'{a", "  indented", "if a:\nb", "f() = 1", "a $ b", "async(f)",
		strings.Repeat("(", 5000) + strings.Repeat(")", 5000),
	} {
		source := "def kept():\n    pass\n" + rest + "\n"
		if parse(source) != nil {
			t.Errorf("%.30q is not declined", rest)
		}
		if found := python.Outline(source).Definitions; len(found) == 0 || found[0].Name != "kept" {
			t.Errorf("before %.30q, the definitions are %v", rest, found)
		}
	}
}

// The sample is cut off at every byte, as a file is while it is written.
func TestPythonTreesAreWellFormed(t *testing.T) {
	sample, parse := everydayPython(t), ownPythonParser()
	for end := range len(sample) {
		parsed := parse(sample[:end])
		if parsed == nil {
			continue
		}
		for id, node := range parsed.Nodes[1:] {
			parent := parsed.Nodes[node.Parent]
			if int(node.Parent) > id || node.Next > parent.Next || node.Start < parent.Start || node.Start > node.End || node.End > parent.End {
				t.Fatalf("in %q, %+v is not within %+v", sample[:end], node, parent)
			}
		}
		parsed.Close()
	}
}
