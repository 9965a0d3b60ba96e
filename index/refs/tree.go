package refs

import "ctxpan/index/tree"

// What prune does with a kind of node.
const (
	drop  = iota // punctuation, and the keywords that no rule asks about
	whole        // it is kept with its children
	leaf         // it is kept without them
)

// node is a tree.Node that rules may ask about.
type node struct {
	kind, field  uint16
	start, end   int32
	line         int32
	parent, next nodeID
}

type nodeID int32

const noNode nodeID = -1

// prune copies into nodes those of a tree that keep asks for, and its syntax errors. It drops comments.
func prune(t *tree.Tree, keep []uint8, nodes []node) []node {
	nodes, parent := nodes[:0], noNode
	var ends []tree.ID // for parent and each node above it, its Next in t
	for at := tree.ID(0); int(at) < len(t.Nodes); {
		n, next := &t.Nodes[at], t.Nodes[at].Next
		if n.Kind == tree.Error || keep[n.Kind] != drop && !n.IsExtra {
			id := nodeID(len(nodes))
			nodes = append(nodes, node{n.Kind, n.Field, n.Start, n.End, n.Line, parent, id + 1})
			if next > at+1 && keep[n.Kind] != leaf {
				parent, ends, next = id, append(ends, next), at+1
			}
		}
		at = next
		for len(ends) > 0 && ends[len(ends)-1] == at {
			nodes[parent].next = nodeID(len(nodes))
			parent, ends = nodes[parent].parent, ends[:len(ends)-1]
		}
	}
	return nodes
}
