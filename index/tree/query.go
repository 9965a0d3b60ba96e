package tree

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Query is a set of patterns in tree-sitter's query language, without quantifiers, supertypes and groups of siblings.
// Its predicates are #eq?, #any-of? and #match?, each with a capture and strings, and each also with not-.
//
// Tree-sitter's own matcher walks its tree again, which makes the analysis of a file take half as long again.
type Query struct {
	roots [][]*step // by kind
}

// step is one node of a pattern. A pattern's steps follow each other as they are written.
type step struct {
	pattern, depth int
	kind           int
	field          uint16
	without        []uint16 // fields that no child may have
	isAnchored     bool     // no named node lies between it and the step before, or the start of its parent
	isLast         bool     // no named sibling follows it
	tests          []func(text string) bool
	captures       []string
	next           []*step // alternatives
}

// The kinds of _ and of (_).
const anyKind, anyNamedKind = -1, -2

// part is a piece of a pattern, by the steps with which it may begin and end.
type part struct{ first, last []*step }

type compiler struct {
	*Language
	tokens  []string
	pattern int
	steps   []*step // of that pattern
	err     error
}

// Compile reads a query.
func (l *Language) Compile(source string) (*Query, error) {
	tokens := regexp.MustCompile(`;.*|"(?:[^"\\]|\\.)*"|[()\[\]]|[^\s()\[\]]+`).FindAllString(source, -1)
	c := compiler{Language: l, tokens: slices.DeleteFunc(tokens, func(token string) bool { return token[0] == ';' })}
	q := &Query{roots: make([][]*step, len(l.names))}
	for ; c.peek() != ""; c.pattern++ {
		c.steps = nil
		for _, root := range c.part(0).first {
			for kind := range q.roots {
				if l.isOfKind(uint16(kind), root.kind) {
					q.roots[kind] = append(q.roots[kind], root)
				}
			}
		}
	}
	return q, c.err
}

// fail also ends the reading.
func (c *compiler) fail(problem, token string) {
	c.err, c.tokens = cmp.Or(c.err, fmt.Errorf("pattern %d: %s %q", c.pattern+1, problem, token)), nil
}

func (c *compiler) peek() string {
	if len(c.tokens) == 0 {
		return ""
	}
	return c.tokens[0]
}

func (c *compiler) take() string {
	token := c.peek()
	if token == "" {
		c.fail("unexpected end at", token)
		return ""
	}
	c.tokens = c.tokens[1:]
	return token
}

// skip takes the next token if it is the given one.
func (c *compiler) skip(token string) bool {
	isNext := c.peek() == token
	if isNext {
		c.take()
	}
	return isNext
}

// before reports whether there is more to read before a closing bracket, which it takes.
func (c *compiler) before(closing string) bool { return c.err == nil && !c.skip(closing) }

// part reads a node or a choice of nodes, with the field before it and the captures after it.
func (c *compiler) part(depth int) (p part) {
	var field uint16
	if strings.HasSuffix(c.peek(), ":") {
		field = c.field(strings.TrimSuffix(c.take(), ":"))
	}
	switch token := c.take(); {
	case token == "[":
		for c.before("]") {
			choice := c.part(depth)
			p = part{append(p.first, choice.first...), append(p.last, choice.last...)}
		}
	case token == "(" && (c.peek() == "(" || c.peek() == "["):
		p = c.part(depth)
		for c.before(")") {
			c.predicate()
		}
	case token == "(":
		p = c.node(depth)
	case token == "_":
		p = c.newStep(depth, anyKind)
	default:
		p = c.newStep(depth, c.kind(c.unquote(token), false))
	}
	var captures []string
	for strings.HasPrefix(c.peek(), "@") {
		captures = append(captures, c.take()[1:])
	}
	for _, s := range p.first {
		s.field, s.captures = cmp.Or(s.field, field), append(s.captures, captures...)
	}
	return p
}

// node reads a kind and its children, up to the closing bracket.
func (c *compiler) node(depth int) part {
	kind := anyNamedKind
	if !c.skip("_") {
		kind = c.kind(c.take(), true)
	}
	p := c.newStep(depth, kind)
	isAnchored := false
	for c.before(")") {
		switch {
		case c.skip("."):
			isAnchored = true
		case strings.HasPrefix(c.peek(), "!"):
			p.first[0].without = append(p.first[0].without, c.field(c.take()[1:]))
		default:
			child := c.part(depth + 1)
			for _, s := range child.first {
				s.isAnchored, s.isLast = isAnchored, slices.Equal(c.tokens[:min(2, len(c.tokens))], []string{".", ")"})
			}
			for _, s := range p.last {
				s.next = child.first
			}
			p.last, isAnchored = child.last, false
		}
	}
	return p
}

func (c *compiler) newStep(depth, kind int) part {
	s := &step{pattern: c.pattern, depth: depth, kind: kind}
	c.steps = append(c.steps, s)
	return part{[]*step{s}, []*step{s}}
}

// predicate adds a test to the steps that have its capture.
func (c *compiler) predicate() {
	if !c.skip("(") {
		c.fail("no predicate at", c.peek())
	}
	name, isNegated := strings.CutPrefix(strings.TrimPrefix(c.take(), "#"), "not-")
	capture := strings.TrimPrefix(c.take(), "@")
	var values []string
	for c.before(")") {
		values = append(values, c.unquote(c.take()))
	}
	holds := func(text string) bool { return slices.Contains(values, text) }
	switch {
	case name == "match?" && len(values) == 1:
		expression, err := regexp.Compile(values[0])
		if err != nil {
			c.fail("bad expression", values[0])
		}
		holds = expression.MatchString
	case name != "eq?" && name != "any-of?":
		c.fail("no such predicate as", name)
	}
	tested := slices.DeleteFunc(slices.Clone(c.steps), func(s *step) bool { return !slices.Contains(s.captures, capture) })
	if len(tested) == 0 {
		c.fail("no such capture as", capture)
	}
	for _, s := range tested {
		s.tests = append(s.tests, func(text string) bool { return holds(text) != isNegated })
	}
}

func (c *compiler) unquote(token string) string {
	text, err := strconv.Unquote(token)
	if err != nil {
		c.fail("unexpected", token)
	}
	return text
}

func (c *compiler) kind(name string, isNamed bool) int {
	kind := c.IdForNodeKind(name, isNamed)
	if kind == 0 || !c.NodeKindIsVisible(kind) {
		c.fail("no node is a", name)
	}
	return int(kind)
}

func (c *compiler) field(name string) uint16 {
	if c.fields[name] == 0 {
		c.fail("no such field as", name)
	}
	return c.fields[name]
}
