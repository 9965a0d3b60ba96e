package refs

import (
	"errors"
	"strconv"
	"strings"
)

// A path leads from a node to others. Its steps are joined by "/":
//
//	name      the children in the field "name"       name*    the same, followed as far as it goes
//	:kind     the children of a kind                 ::kind   the first such node at or below this one
//	:'word    the keywords spelled so                *        all named children
//	0, -1     the first named child, the last        1..      all from the second on
//	^         the parent                             .        the node itself
//	?kind     the node, if it is of that kind        @name    the node, if it is in that field
//	"text"    the node, if that is its text          <, >     the named node before it, after it
//
// "a|b" is b where a leads nowhere, and "a,b" is both.
type path []route

type route struct {
	steps      []step
	isFallback bool
}

type step struct {
	move   move
	number int // a field, a kind or a position
	text   string
}

type move uint8

const (
	toField move = iota
	toLastField
	toKind
	toDescendant
	toPosition
	fromPosition
	toParent
	toSibling
	stay
	ifKind
	ifField
	ifText
)

func (g *grammar) parsePath(written string) (p path, err error) {
	for group := range strings.SplitSeq(written, ",") {
		for i, alternative := range alternatives(group) {
			r := route{isFallback: i > 0}
			for word := range strings.SplitSeq(alternative, "/") {
				s, err := g.parseStep(word)
				if err != nil {
					return nil, err
				}
				r.steps = append(r.steps, s)
			}
			p = append(p, r)
		}
	}
	return p, nil
}

// alternatives splits at each "|" that is not within quotes.
func alternatives(group string) []string {
	isQuoted := false
	return strings.FieldsFunc(group, func(r rune) bool {
		isQuoted = isQuoted != (r == '"')
		return r == '|' && !isQuoted
	})
}

func (g *grammar) parseStep(word string) (step, error) {
	position, err := strconv.Atoi(strings.TrimSuffix(word, ".."))
	switch {
	case word == "":
		return step{}, errors.New("an empty step")
	case err == nil && strings.HasSuffix(word, ".."), word == "*":
		return step{move: fromPosition, number: position}, nil
	case err == nil:
		return step{move: toPosition, number: position}, nil
	case word == "^":
		return step{move: toParent}, nil
	case word == "<":
		return step{move: toSibling, number: -1}, nil
	case word == ">":
		return step{move: toSibling, number: 1}, nil
	case word == ".":
		return step{move: stay}, nil
	case word[0] == '"':
		g.keepKeyword(strings.Trim(word, `"`))
		return step{move: ifText, text: strings.Trim(word, `"`)}, nil
	case strings.HasPrefix(word, "::"):
		return step{move: toDescendant, number: g.kind(word[2:])}, nil
	case word[0] == ':':
		return step{move: toKind, number: g.kind(word[1:])}, nil
	case word[0] == '?':
		return step{move: ifKind, number: g.kind(word[1:])}, nil
	case word[0] == '@':
		return step{move: ifField, number: g.field(word[1:])}, nil
	case strings.HasSuffix(word, "*"):
		return step{move: toLastField, number: g.field(word[:len(word)-1])}, nil
	}
	return step{move: toField, number: g.field(word)}, nil
}

// all returns the nodes to which p leads from n. They stay valid until the visit of n ends.
func (x *extractor) all(p path, n nodeID) []nodeID {
	start, group := len(x.found), len(x.found)
	for _, r := range p {
		if !r.isFallback {
			group = len(x.found)
		}
		if len(x.found) == group {
			x.follow(r.steps, n)
		}
	}
	return x.found[start:]
}

// one returns the first of them, or noNode.
func (x *extractor) one(p path, n nodeID) nodeID {
	found := x.all(p, n)
	if len(found) == 0 {
		return noNode
	}
	x.found = x.found[:len(x.found)-len(found)]
	return found[0]
}

func (x *extractor) follow(steps []step, n nodeID) {
	if len(steps) == 0 {
		x.found = append(x.found, n)
		return
	}
	s, rest, here := &steps[0], steps[1:], &x.nodes[n]
	switch s.move {
	case toField, toKind:
		for child := n + 1; child < here.next; child = x.nodes[child].next {
			if s.matches(&x.nodes[child]) {
				x.follow(rest, child)
			}
		}
	case toLastField:
		for child := n + 1; child < x.nodes[n].next; child = x.nodes[child].next {
			if s.matches(&x.nodes[child]) {
				x.follow(steps, child)
				return
			}
		}
		x.follow(rest, n)
	case toDescendant:
		for below := n; below < here.next; below++ {
			if s.matches(&x.nodes[below]) {
				x.follow(rest, below)
				return
			}
		}
	case toPosition, fromPosition:
		x.followPositions(s, rest, n)
	case toParent:
		if here.parent != noNode {
			x.follow(rest, here.parent)
		}
	case toSibling:
		if sibling := x.sibling(n, s.number); sibling != noNode {
			x.follow(rest, sibling)
		}
	default:
		if s.move == stay || s.move == ifText && x.text(n) == s.text || s.move != ifText && s.matches(here) {
			x.follow(rest, n)
		}
	}
}

func (s *step) matches(n *node) bool {
	if s.move == toField || s.move == toLastField || s.move == ifField {
		return int(n.field) == s.number
	}
	return int(n.kind) == s.number
}

func (x *extractor) followPositions(s *step, rest []step, n nodeID) {
	position, last := 0, noNode
	for child := n + 1; child < x.nodes[n].next; child = x.nodes[child].next {
		if x.isKeyword[x.nodes[child].kind] {
			continue
		}
		if position == s.number || position > s.number && s.move == fromPosition {
			x.follow(rest, child)
		}
		position, last = position+1, child
	}
	if s.number == -1 && last != noNode {
		x.follow(rest, last)
	}
}

// sibling returns the named node before n if direction is negative, and otherwise the one after it.
func (x *extractor) sibling(n nodeID, direction int) nodeID {
	parent, before := x.nodes[n].parent, noNode
	for child := parent + 1; parent != noNode && child < x.nodes[parent].next; child = x.nodes[child].next {
		switch {
		case child == n && direction < 0:
			return before
		case x.isKeyword[x.nodes[child].kind]:
		case child > n:
			return child
		default:
			before = child
		}
	}
	return noNode
}
