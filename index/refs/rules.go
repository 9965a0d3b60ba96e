package refs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// Rules say how one language's syntax trees are read. They are written one to a line:
//
//	ACTION KIND... PART=PATH...
//
// The action is applied to nodes of those kinds, and each path (see path) leads to one of its parts. With
// "if=PATH" or "unless=PATH" the rule holds only where the path does, or does not, lead somewhere; the first rule
// that holds is used. Nodes that no rule speaks of are walked through, so a name is never missed for want of a rule.
// The actions and their parts are listed in actions and patterns. Lines that start with "set" are read by ParseDialect.
type Rules struct {
	Dialect
	byKind, patterns [][]*rule
	keep             []uint8 // by kind; see prune
	isKeyword        []bool
	// Missing lists the kinds and fields that the grammar lacks, as JavaScript lacks some of the rules that it shares with TypeScript.
	Missing []string
}

type rule struct {
	action      string
	apply       func(*extractor, *rule, nodeID) ExprID
	destructure func(*extractor, *rule, nodeID, binding) // for a pattern

	when, unless                            path
	name, key, of, typ, value, module       path
	arguments, parameters, bases, body, top path
	as, member                              string // names that the syntax implies
}

// grammar turns the names of kinds and fields into numbers.
type grammar struct {
	*sitter.Language
	*Rules
}

// Compile reads the rules for a grammar. With none, every kind of identifier is a name.
func Compile(language *sitter.Language, source string) (*Rules, error) {
	kinds := language.NodeKindCount()
	rules := &Rules{
		Dialect: ParseDialect(source),
		byKind:  make([][]*rule, kinds), patterns: make([][]*rule, kinds), keep: make([]uint8, kinds), isKeyword: make([]bool, kinds),
	}
	g := grammar{language, rules}
	for kind := range uint16(kinds) {
		if language.NodeKindIsNamed(kind) {
			rules.keep[kind] = whole
		}
		if source == "" && strings.HasSuffix(language.NodeKindForId(kind), "identifier") {
			rules.byKind[kind] = []*rule{{action: "name", apply: (*extractor).name}}
		}
	}
	for line := range strings.Lines(source) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "set" || words[0][0] == '#' {
			continue
		}
		if err := g.parseRule(words); err != nil {
			return nil, fmt.Errorf("%s: %w", strings.TrimSpace(line), err)
		}
	}
	return rules, nil
}

func (g *grammar) parseRule(words []string) error {
	r := &rule{action: words[0], apply: actions()[words[0]], destructure: patterns()[words[0]]}
	table := g.byKind
	switch {
	case r.destructure != nil:
		table = g.patterns
	case r.apply == nil:
		return errors.New("no such action")
	}
	for _, word := range words[1:] {
		part, written, isPart := strings.Cut(word, "=")
		if isPart {
			if err := g.parsePart(r, part, written); err != nil {
				return err
			}
			continue
		}
		kind := g.kind(word)
		if kind < 0 {
			continue
		}
		table[kind] = append(table[kind], r)
		switch r.action {
		case "ignore":
			g.keep[kind] = leaf
		case "skip":
			g.keep[kind] = drop
		}
	}
	return nil
}

func (g *grammar) parsePart(r *rule, part, written string) (err error) {
	paths := map[string]*path{
		"if": &r.when, "unless": &r.unless, "name": &r.name, "key": &r.key, "of": &r.of, "type": &r.typ, "value": &r.value, "module": &r.module,
		"arguments": &r.arguments, "parameters": &r.parameters, "bases": &r.bases, "body": &r.body, "first": &r.top,
	}
	switch {
	case part == "as":
		r.as = written
	case part == "member":
		r.member = written
	case paths[part] == nil:
		return fmt.Errorf("no such part as %q", part)
	default:
		*paths[part], err = g.parsePath(written)
	}
	return err
}

// kind returns the number of a kind of node, or of a keyword if it starts with "'". No node has -1.
func (g *grammar) kind(name string) int {
	keyword, isKeyword := strings.CutPrefix(name, "'")
	kind := g.IdForNodeKind(keyword, !isKeyword)
	if kind == 0 {
		return g.lacks(name)
	}
	if isKeyword {
		g.keepKeyword(keyword)
	}
	return int(kind)
}

// keepKeyword keeps the keywords or operators of a spelling in the tree, if the grammar has any.
func (g *grammar) keepKeyword(spelling string) {
	if kind := g.IdForNodeKind(spelling, false); kind != 0 {
		g.keep[kind], g.isKeyword[kind] = leaf, true
	}
}

func (g *grammar) field(name string) int {
	if field := g.FieldIdForName(name); field != 0 {
		return int(field)
	}
	return g.lacks(name)
}

func (g *grammar) lacks(name string) int {
	if !slices.Contains(g.Missing, name) {
		g.Missing = append(g.Missing, name)
	}
	return -1
}

// actions lists what a rule can say of a node. Each method's comment names its parts.
func actions() map[string]func(*extractor, *rule, nodeID) ExprID {
	type x = extractor
	return map[string]func(*x, *rule, nodeID) ExprID{
		"name": (*x).name, "typename": (*x).name, "self": (*x).self, "super": (*x).self, "field": (*x).ownField,
		"member": (*x).member, "chain": (*x).chain, "label": (*x).label, "call": (*x).call, "new": (*x).instance,
		"same": (*x).same, "either": (*x).union, "tuple": (*x).tupleOf, "element": (*x).element,
		"list": (*x).list, "generic": (*x).generic, "signature": (*x).signature,
		"builtin": (*x).constant, "null": (*x).constant, "ignore": (*x).constant, "skip": (*x).constant,
		"tokens": (*x).tokens, "words": (*x).words,
		"function": (*x).function, "private": (*x).private, "return": (*x).result, "block": (*x).block,
		"type": (*x).typeOf, "interface": (*x).typeOf, "namespace": (*x).typeOf, "extend": (*x).extend, "base": (*x).base,
		"alias": (*x).alias, "typeparameter": (*x).alias,
		"variable": (*x).variable, "property": (*x).variable, "shorthand": (*x).shorthand, "each": (*x).each, "assign": (*x).assign,
		"package": (*x).packageOf, "module": (*x).module, "import": (*x).importOf, "wildcard": (*x).importOf,
	}
}

// patterns lists what a rule can say of a node that stands where a variable is declared.
func patterns() map[string]func(*extractor, *rule, nodeID, binding) {
	return map[string]func(*extractor, *rule, nodeID, binding){
		"bind": (*extractor).bindSame, "bindparts": (*extractor).bindParts, "bindmember": (*extractor).bindMember,
	}
}
