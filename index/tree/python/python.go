// Package python parses everyday Python 3, several times as fast as tree-sitter.
//
// It gives the named nodes that tree-sitter's grammar does, and so is read by the same queries and rules.
// It leaves out keywords, punctuation and the text of strings, and puts the comments at the end of the module.
// It declines a text that has a syntax error, Python 2, or a rare construct such as a type statement. Those are left to tree-sitter.
package python

import (
	"sync"

	"ctxpan/index/tree"
)

var spare = sync.Pool{New: func() any { return &parser{} }}

// NewParser takes tree-sitter's grammar for Python.
func NewParser(language *tree.Language) tree.Parser {
	var kinds, fields []uint16
	for _, name := range kindNames {
		kinds = append(kinds, language.IdForNodeKind(name, name != "|"))
	}
	for _, name := range fieldNames {
		fields = append(fields, language.FieldIdForName(name))
	}
	return func(source string) *tree.Tree {
		p := spare.Get().(*parser)
		defer spare.Put(p)
		p.lexer = lexer{source: source, line: 1, comments: p.comments[:0]}
		p.Nodes, p.depth = p.Nodes[:0], 0
		if !p.succeeds() {
			return nil
		}
		return p.Finish(language, source, kinds, fields)
	}
}

// parser descends recursively. Each method that is named after a construct starts at its first token, and adds one node.
type parser struct {
	lexer
	tree.Builder
	depth int
}

// declined is the panic that ends a parse.
type declined struct{}

func require(holds bool) {
	if !holds {
		panic(declined{})
	}
}

func (p *parser) succeeds() bool {
	defer func() {
		if cause := recover(); cause != nil && cause != (declined{}) {
			panic(cause)
		}
	}()
	p.module()
	return true
}

// descend keeps the stack small. Python itself allows 200 nested brackets.
func (p *parser) descend() {
	const maxDepth = 1000
	p.depth++
	require(p.depth < maxDepth)
}

// mark is where a node starts.
type mark struct {
	first       tree.ID
	start, line int32
}

func (p *parser) mark() mark { return mark{p.Last() + 1, int32(p.start), int32(p.tokenLine)} }

// open takes the token with which a node starts.
func (p *parser) open() mark {
	m := p.mark()
	p.next()
	return m
}

// close adds a node of all that was read since m.
func (p *parser) close(m mark, k kind) { p.Add(uint16(k), m.first, m.start, int32(p.lastEnd), m.line) }

// leaf adds a node of one token.
func (p *parser) leaf(k kind) { p.close(p.open(), k) }

// as gives the last node a field.
func (p *parser) as(f field) { p.Nodes[p.Last()].Field = uint16(f) }

func (p *parser) lastKind() kind { return kind(p.Nodes[p.Last()].Kind) }

// accept takes the token if it is the given one.
func (p *parser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(token string) { require(p.accept(token)) }

// list reads items between commas, and the token after them.
func (p *parser) list(item func(), closing string) {
	for p.token != closing {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}

func (p *parser) name() {
	require(p.class == word)
	p.leaf(identifier)
}
