package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxpan/index/tree"
)

// A query file may capture:
//
//	@function @type @value @declaration @scope   a whole definition, by its role
//	@test          a block that is one test case
//	@name          the definition's name; several are taken as one run of text
//	@owner         its owner, if that is not the definition around it
//	@declarator    in place of both, a node for Grammar.Declarator to read
//	@preamble      a comment, attribute or decorator
//	@use           a reference to a name
//	@unqualified   a use that may mean a top-level name of another file, with no import that names it
//	@qualifier     the same, but only if it has a capital: the A of A.b, where a.b would be a variable's member
//	@import        what is imported; several are taken as one run of text, and a @member is joined to it by a dot
//	@package       the package or namespace of the file
//	@export        a name that is not at the top level, and that other files may still use unqualified
//
// Where patterns capture the same name, the earliest decides.
var roles = map[string]Role{"function": Function, "type": Type, "value": Value, "declaration": Declaration, "scope": Scope, "test": Scope}

// Declared is what a declarator of the C family, such as *A::f(int), names.
type Declared struct {
	Name, Owner Span
	IsFunction  bool
}

// SpanOf returns the bytes of a node.
func SpanOf(t *tree.Tree, node tree.ID) Span {
	return Span{int(t.Nodes[node].Start), int(t.Nodes[node].End)}
}

// capture runs the queries over a tree.
func (g *Grammar) capture(t *tree.Tree, content string) Outline {
	c := captures{NewBuilder(content), g, t, map[int]rankedDefinition{}}
	g.query.Match(t, c.add)
	for _, def := range c.byName {
		c.Define(def.Found)
	}
	if g.Finish != nil {
		g.Finish(c.Builder)
	}
	return c.Outline()
}

type captures struct {
	*Builder
	grammar *Grammar
	tree    *tree.Tree
	byName  map[int]rankedDefinition // by the offset of the name
}

type rankedDefinition struct {
	Found
	pattern int
}

func (c *captures) add(pattern int, captured []tree.Capture) {
	whole := tree.None
	var def Found
	var declared Declared
	var imported, member Span
	for _, capture := range captured {
		node, label := capture.Node, capture.Name
		span := SpanOf(c.tree, node)
		switch label {
		case "use":
			c.Use(c.Source(span), span.Start)
		case "unqualified", "qualifier":
			if label == "unqualified" || IsCapitalised(c.Source(span)) {
				c.UseUnqualified(c.Source(span), span.Start)
			}
		case "preamble":
			c.Preambles = append(c.Preambles, span)
		case "package":
			c.Packages = append(c.Packages, c.Source(span))
		case "export":
			c.Exports = append(c.Exports, c.Source(span))
		case "import":
			imported = imported.through(span)
		case "member":
			member = span
		case "name":
			declared.Name = declared.Name.through(span)
		case "owner":
			declared.Owner = span
		case "declarator":
			declared = c.grammar.Declarator(c.tree, node)
		default:
			if role, ok := roles[label]; ok {
				whole, def.Span, def.Role, def.IsTest = node, span, role, label == "test"
			}
		}
	}
	if imported != (Span{}) {
		c.addImport(Unquote(c.Source(imported)), c.Source(member))
	}
	if whole != tree.None && declared.Name != (Span{}) {
		c.define(def, declared, whole, pattern)
	}
}

// through extends a span, which may be unset, to the end of a later one.
func (s Span) through(last Span) Span {
	if s == (Span{}) {
		return last
	}
	return Span{s.Start, last.End}
}

func (c *captures) addImport(written, member string) {
	if member != "" {
		written = strings.TrimSuffix(written, ".") + "." + member
	}
	if written != "" {
		c.Imports = append(c.Imports, written)
	}
}

func (c *captures) define(def Found, declared Declared, whole tree.ID, pattern int) {
	def.NameAt = declared.Name.Start
	if rival, taken := c.byName[def.NameAt]; taken && rival.pattern < pattern {
		return
	}
	def.Name, def.Owner = Unquote(c.Source(declared.Name)), Unquote(c.Source(declared.Owner))
	if def.Role == Value && declared.IsFunction {
		def.Role = Declaration
	}
	switch def.Role {
	case Type:
		def.BodyAt = bodyStart(c.tree, whole, 1)
	case Function, Scope:
		def.BodyAt = bodyStart(c.tree, whole, 4)
	}
	c.byName[def.NameAt] = rankedDefinition{def, pattern}
}

// bodyStart returns where a definition's body begins, or 0. Some grammars give the body no field name,
// and in "f = wrap((…) => {…})" it is some levels down among the last children.
func bodyStart(t *tree.Tree, node tree.ID, levels int) int {
	for range levels {
		if body := t.Child(node, "body"); body != tree.None {
			return SpanOf(t, body).Start
		}
		node = t.LastNamedChild(node)
		if node == tree.None {
			break
		}
		if kind := t.Kind(node); kind == "object" || strings.HasSuffix(kind, "body") || strings.HasSuffix(kind, "block") {
			return SpanOf(t, node).Start
		}
	}
	return 0
}

// IsCapitalised reports whether a name starts with an upper-case letter.
func IsCapitalised(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}
