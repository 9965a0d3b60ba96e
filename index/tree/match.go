package tree

import "slices"

// Capture is a node that a pattern names.
type Capture struct {
	Name string
	Node ID
}

// Match calls found for each way in which a pattern fits the tree, with the pattern's position in the query.
// The captures are in the order of the text, and valid until found returns.
func (q *Query) Match(t *Tree, found func(pattern int, captures []Capture)) {
	m := matcher{Tree: t, found: found}
	for n := range t.Nodes {
		for _, root := range q.roots[t.Nodes[n].Kind] {
			m.try(root, ID(n))
		}
	}
}

type matcher struct {
	*Tree
	found    func(pattern int, captures []Capture)
	captures []Capture
}

// try goes on from a step, if the node fits it.
func (m *matcher) try(s *step, n ID) {
	if !m.fits(s, n) {
		return
	}
	held := len(m.captures)
	for _, name := range s.captures {
		m.captures = append(m.captures, Capture{name, n})
	}
	if s.next == nil {
		m.found(s.pattern, m.captures)
	}
	for _, next := range s.next {
		m.tryAfter(next, n, s.depth)
	}
	m.captures = m.captures[:held]
}

// tryAfter tries a step on the children of n or, if it is no deeper than n, on the later children of an ancestor.
func (m *matcher) tryAfter(s *step, n ID, depth int) {
	parent, first := n, n+1
	for ; depth >= s.depth; depth-- {
		parent, first = m.Nodes[parent].Parent, m.Nodes[parent].Next
	}
	for child := first; child < m.Nodes[parent].Next; child = m.Nodes[child].Next {
		if s.field == 0 || s.field == m.Nodes[child].Field {
			m.try(s, child)
		}
		if s.isAnchored && m.isNamed(child) {
			return
		}
	}
}

func (m *matcher) fits(s *step, n ID) bool {
	node := &m.Nodes[n]
	if !m.language.isOfKind(node.Kind, s.kind) {
		return false
	}
	if s.isLast && m.firstNamed(node.Next, m.Nodes[node.Parent].Next) != None {
		return false
	}
	has := func(field uint16) bool { return m.childWith(n, field) != None }
	fails := func(test func(string) bool) bool { return !test(m.source[node.Start:node.End]) }
	return !slices.ContainsFunc(s.without, has) && !slices.ContainsFunc(s.tests, fails)
}

func (l *Language) isOfKind(kind uint16, wanted int) bool {
	if wanted >= 0 {
		return int(kind) == wanted
	}
	return kind != Error && (wanted == anyKind || l.isNamed[kind])
}
