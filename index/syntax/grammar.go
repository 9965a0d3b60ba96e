package syntax

import (
	"strings"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"ctxpan/index/refs"
)

const maxParsedBytes = 1 << 20

// Grammar outlines files with tree-sitter. Its queries are compiled on first use.
type Grammar struct {
	Language func() unsafe.Pointer
	Queries  []string // captures.go says what they capture
	// References returns the rules by which names are declared and reached: see refs.Rules. It may be nil.
	References func() string

	// These are for what a query cannot say. Each may be nil.
	Prepare    func(source []byte)              // overwrites what would confuse the grammar; offsets stay true
	Declarator func(node *sitter.Node) Declared // reads a capture named @declarator
	Finish     func(b *Builder)                 // amends what the queries found

	once     sync.Once
	language *sitter.Language
	query    *sitter.Query
	rules    *refs.Rules
}

// compile panics, since a broken query file is a fault of the build that every test shows.
func (g *Grammar) compile() {
	g.language = sitter.NewLanguage(g.Language())
	query, err := sitter.NewQuery(g.language, strings.Join(g.Queries, ""))
	if err != nil {
		panic(err.Error())
	}
	g.query = query
	rules, broken := refs.Compile(g.language, g.Rules())
	if broken != nil {
		panic(broken)
	}
	g.rules = rules
}

// Rules returns what References does, or nothing if there is no such function or no grammar.
func (g *Grammar) Rules() string {
	if g == nil || g.References == nil {
		return ""
	}
	return g.References()
}

// Parse outlines content. It gives up on a file that is too large, or too unlike the language.
func (g *Grammar) Parse(content string) (outline Outline, parsed bool) {
	if len(content) > maxParsedBytes {
		return outline, false
	}
	g.once.Do(g.compile)
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(g.language); err != nil {
		return outline, false
	}
	source := []byte(content)
	if g.Prepare != nil {
		g.Prepare(source)
	}
	tree := parser.ParseWithOptions(
		func(offset int, _ sitter.Point) []byte { return source[min(offset, len(source)):] }, nil,
		&sitter.ParseOptions{ProgressCallback: limitEffort(len(source))})
	if tree == nil {
		return outline, false
	}
	defer tree.Close()

	outline = g.capture(tree.RootNode(), content, source)
	outline.References = g.rules.Extract(tree.RootNode(), content, outline.Declared())
	return outline, true
}
