package tree

import "slices"

// Builder makes a tree for a parser other than tree-sitter, which adds each node after its children.
type Builder struct {
	// Nodes are in the order of adding. Until Finish, a node's Next is the first of the nodes that it is made of.
	Nodes []Node
}

// Last returns the node that was added last.
func (b *Builder) Last() ID { return ID(len(b.Nodes) - 1) }

// Add adds a node, whose descendants are all the nodes from first on.
func (b *Builder) Add(kind uint16, first ID, start, end, line int32) {
	b.Nodes = append(b.Nodes, Node{Kind: kind, Start: start, End: end, Line: line, Next: first})
}

// Children returns the children of a node, the last one first.
func (b *Builder) Children(n ID) (children []ID) {
	for child := n - 1; child >= b.Nodes[n].Next; child = b.Nodes[child].Next - 1 {
		children = append(children, child)
	}
	return children
}

// Finish returns the tree of source, for the caller to close. Its root is the last node.
// The parser has numbers of its own for kinds and fields, which are positions in the given lists of the language's.
func (b *Builder) Finish(l *Language, source string, kinds, fields []uint16) *Tree {
	t := l.newTree(source)
	t.Nodes = slices.Grow(t.Nodes, len(b.Nodes))[:len(b.Nodes)]
	// Going backwards reaches a parent before its children. A node is preceded by its ancestors, and by all that was added before its first.
	parent, depth := None, ID(0)
	for n := b.Last(); n >= 0; n-- {
		node := b.Nodes[n]
		first := node.Next
		for parent != None && first+depth <= parent {
			parent, depth = t.Nodes[parent].Parent, depth-1
		}
		at := first + depth
		node.Kind, node.Field, node.Parent, node.Next = kinds[node.Kind], fields[node.Field], parent, at+n-first+1
		t.Nodes[at] = node
		if first < n {
			parent, depth = at, depth+1
		}
	}
	return t
}
