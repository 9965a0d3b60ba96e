package refs

import (
	"strings"
	"sync"

	"ctxpan/index/tree"
)

// extractor walks one tree. It visits each node once, and remembers the expression that the node stands for.
type extractor struct {
	*Rules
	builder
	scope
	*buffers
	content   string
	expected  map[nodeID]ExprID // the types that lambdas and literals get from where they stand
	fields    map[field]SymbolID
	declared  nodeID // the name of the last symbol, which is no reference however it is qualified
	outlined  map[place]bool
	inPackage string
	prefix    ExprID // within an import, the module whose members its names are
	given     ExprID // the value of the parameter being visited, if it declares no type
	parameter nodeID // and that parameter
}

// buffers are kept from file to file.
type buffers struct {
	nodes  []node
	values []ExprID // by node
	found  []nodeID // a stack of the results of paths
	lines  []int32  // the offset of each line break
}

var spare = sync.Pool{New: func() any { return &buffers{} }}

const unvisited ExprID = -1

// Extract reads the tree of content. The definitions are those of its outline.
func (r *Rules) Extract(t *tree.Tree, content string, definitions []Definition) *File {
	x := extractor{Rules: r, builder: newBuilder(len(content)), buffers: spare.Get().(*buffers), content: content}
	defer spare.Put(x.buffers)
	x.nodes = prune(t, r.keep, x.nodes)
	x.values, x.lines = x.values[:0], lineBreaks(content, x.lines[:0])
	for range x.nodes {
		x.values = append(x.values, unvisited)
	}
	x.expected, x.fields = map[nodeID]ExprID{}, map[field]SymbolID{}
	x.outlined = make(map[place]bool, len(definitions))
	for _, def := range definitions {
		if def.Kind != Namespace {
			x.outlined[place{x.intern(def.Name), int32(def.Line)}] = true
		}
	}
	if len(x.nodes) > 0 {
		x.visit(0)
	}
	x.adopt(definitions)
	file := x.File
	return &file
}

func lineBreaks(content string, offsets []int32) []int32 {
	for at := 0; ; at++ {
		length := strings.IndexByte(content[at:], '\n')
		if length < 0 {
			return offsets
		}
		at += length
		offsets = append(offsets, int32(at))
	}
}

// visit returns the expression that a node stands for.
func (x *extractor) visit(n nodeID) ExprID {
	if n == noNode {
		return Nothing
	}
	if x.values[n] != unvisited {
		return x.values[n]
	}
	x.values[n] = Nothing
	value, held := Nothing, len(x.found)
	if r := x.ruleFor(x.byKind, n); r != nil {
		value = r.apply(x, r, n)
	}
	x.visitRest(n)
	x.values[n], x.found = value, x.found[:held]
	return value
}

// visitRest visits the children that are not yet visited.
func (x *extractor) visitRest(n nodeID) {
	for child := n + 1; child < x.nodes[n].next; child = x.nodes[child].next {
		x.visit(child)
	}
}

// visitAll returns the expressions of the nodes to which p leads.
func (x *extractor) visitAll(p path, n nodeID) (values []ExprID) {
	for _, other := range x.all(p, n) {
		values = append(values, x.visit(other))
	}
	return values
}

// part returns the expression of the first node to which p leads.
func (x *extractor) part(p path, n nodeID) ExprID { return x.visit(x.one(p, n)) }

func (x *extractor) ruleFor(table [][]*rule, n nodeID) *rule {
	for _, r := range table[x.nodes[n].kind] {
		if (r.when == nil || x.one(r.when, n) != noNode) && x.one(r.unless, n) == noNode {
			return r
		}
	}
	return nil
}

// is reports whether one of two actions applies to a node.
func (x *extractor) is(n nodeID, action, other string) bool {
	r := x.ruleFor(x.byKind, n)
	return r != nil && (r.action == action || r.action == other)
}

func (x *extractor) text(n nodeID) string { return x.content[x.nodes[n].start:x.nodes[n].end] }

// A longer text is no name, whatever the grammar makes of it.
const maxNameBytes = 200

// take returns the text of a node as a name, and keeps the node from being visited.
func (x *extractor) take(n nodeID) NameID {
	if n == noNode {
		return 0
	}
	return x.intern(x.takeText(n))
}

func (x *extractor) takeText(n nodeID) string {
	spelled := x.text(n)
	if len(spelled) > maxNameBytes || spelled == "" {
		return ""
	}
	for below := n; below < x.nodes[n].next; below++ {
		x.values[below] = max(x.values[below], Nothing)
	}
	if spelled[0] < 'A' || spelled[0] == '`' {
		return strings.Trim(spelled, "\"'`:")
	}
	return spelled
}
