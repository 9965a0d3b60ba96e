// Package tree parses a text with tree-sitter, and hands out its syntax tree as a slice.
//
// Walking tree-sitter's own tree costs a third as much as parsing, so that is done once. Queries and rules read the copy.
package tree

import (
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// Language is a tree-sitter grammar.
type Language struct {
	*sitter.Language
	names   []string // by kind
	isNamed []bool
	fields  map[string]uint16
}

// Error is the kind of a syntax error.
const Error = 0

// NewLanguage takes what a grammar's binding returns.
func NewLanguage(grammar unsafe.Pointer) *Language {
	l := &Language{Language: sitter.NewLanguage(grammar), fields: map[string]uint16{}}
	for kind := range uint16(l.NodeKindCount()) {
		l.names, l.isNamed = append(l.names, l.NodeKindForId(kind)), append(l.isNamed, l.NodeKindIsNamed(kind))
	}
	l.names[Error], l.isNamed[Error] = "ERROR", true
	for field := range uint16(l.FieldCount()) {
		l.fields[l.FieldNameForId(field+1)] = field + 1
	}
	return l
}

// ID is a position in Tree.Nodes.
type ID int32

// None is no node.
const None ID = -1

// Node has the layout of flat_node in parse.go.
type Node struct {
	Kind, Field  uint16
	Start, End   int32 // in bytes
	Line         int32
	Parent, Next ID   // Next is the first node that is not below this one
	IsExtra      bool // it may stand anywhere, as a comment does
}

// Tree is the syntax of one text.
type Tree struct {
	language *Language
	source   string
	Nodes    []Node // in the order of the text, each before its children
}

var closed = sync.Pool{New: func() any { return &Tree{} }}

func (l *Language) newTree(source string) *Tree {
	t := closed.Get().(*Tree)
	t.language, t.source, t.Nodes = l, source, t.Nodes[:0]
	return t
}

// Close leaves the tree's memory to the next one.
func (t *Tree) Close() { closed.Put(t) }

// Kind returns the name of a node's kind.
func (t *Tree) Kind(n ID) string { return t.language.names[t.Nodes[n].Kind] }

// isNamed is false of keywords and punctuation.
func (t *Tree) isNamed(n ID) bool { return t.language.isNamed[t.Nodes[n].Kind] }

// Child returns the first child that has a field, or None.
func (t *Tree) Child(n ID, field string) ID { return t.childWith(n, t.language.fields[field]) }

func (t *Tree) childWith(n ID, field uint16) ID {
	for child := n + 1; field != 0 && child < t.Nodes[n].Next; child = t.Nodes[child].Next {
		if t.Nodes[child].Field == field {
			return child
		}
	}
	return None
}

// FirstNamedChild returns None if there is none.
func (t *Tree) FirstNamedChild(n ID) ID { return t.firstNamed(n+1, t.Nodes[n].Next) }

// LastNamedChild returns None if there is none.
func (t *Tree) LastNamedChild(n ID) ID {
	last := None
	for child := n + 1; child < t.Nodes[n].Next; child = t.Nodes[child].Next {
		if t.isNamed(child) {
			last = child
		}
	}
	return last
}

// firstNamed looks at the siblings from start up to end.
func (t *Tree) firstNamed(start, end ID) ID {
	for n := start; n < end; n = t.Nodes[n].Next {
		if t.isNamed(n) {
			return n
		}
	}
	return None
}
