package syntax

import (
	"strings"
	"sync"
	"unsafe"

	"ctxpan/index/refs"
	"ctxpan/index/tree"
)

const maxParsedBytes = 1 << 20

// Grammar outlines files with tree-sitter. Its queries are compiled on first use.
type Grammar struct {
	Language func() unsafe.Pointer
	Queries  []string // captures.go says what they capture
	// References returns the rules by which names are declared and reached: see refs.Rules. It may be nil.
	References func() string

	// These are for what a query cannot say. Each may be nil.
	Prepare    func(source []byte)                       // overwrites what would confuse the grammar; offsets stay true
	Declarator func(t *tree.Tree, node tree.ID) Declared // reads a capture named @declarator
	Finish     func(b *Builder)                          // amends what the queries found

	once     sync.Once
	language *tree.Language
	query    *tree.Query
	rules    *refs.Rules
}

// compile panics, since a broken query file is a fault of the build that every test shows.
func (g *Grammar) compile() {
	g.language = tree.NewLanguage(g.Language())
	query, err := g.language.Compile(strings.Join(g.Queries, ""))
	if err != nil {
		panic(err)
	}
	g.query = query
	rules, broken := refs.Compile(g.language.Language, g.Rules())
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
	source := content
	if g.Prepare != nil {
		prepared := []byte(content)
		g.Prepare(prepared)
		source = string(prepared)
	}
	t := g.language.Parse(source)
	if t == nil {
		return outline, false
	}
	defer t.Close()
	outline = g.capture(t, content)
	outline.References = g.rules.Extract(t, content, outline.Declared())
	return outline, true
}
