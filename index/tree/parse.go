package tree

/*
#include <stdbool.h>
#include <stdint.h>

// From tree-sitter's api.h, which a package cannot include from another module.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef struct { uint32_t row, column; } TSPoint;
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode), ts_node_end_byte(TSNode);
TSPoint ts_node_start_point(TSNode);
bool ts_node_is_extra(TSNode);

typedef struct { uint16_t kind, field; int32_t start, end, line, parent, next; bool is_extra; } flat_node;

static int32_t flatten(TSNode *root, flat_node *nodes) {
	TSTreeCursor cursor = ts_tree_cursor_new(*root);
	int32_t count = 0, parent = -1;
	do {
		TSNode node = ts_tree_cursor_current_node(&cursor);
		uint16_t kind = ts_node_symbol(node);
		nodes[count] = (flat_node){
			kind == UINT16_MAX ? 0 : kind, ts_tree_cursor_current_field_id(&cursor),
			ts_node_start_byte(node), ts_node_end_byte(node), ts_node_start_point(node).row + 1, parent, count + 1, ts_node_is_extra(node),
		};
		count++;
		if (ts_tree_cursor_goto_first_child(&cursor)) {
			parent = count - 1;
			continue;
		}
		while (parent >= 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
			ts_tree_cursor_goto_parent(&cursor);
			nodes[parent].next = count;
			parent = nodes[parent].parent;
		}
	} while (parent >= 0);
	ts_tree_cursor_delete(&cursor);
	return count;
}
*/
import "C"

import (
	"slices"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// Parse returns the tree of source, for the caller to close. It returns nil if source is too unlike the language.
func (l *Language) Parse(source string) *Tree {
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(l.Language); err != nil {
		return nil
	}
	data := []byte(source)
	parsed := parser.ParseWithOptions(
		func(offset int, _ sitter.Point) []byte { return data[min(offset, len(data)):] }, nil,
		&sitter.ParseOptions{ProgressCallback: limitEffort(len(data))})
	if parsed == nil {
		return nil
	}
	defer parsed.Close()
	t := l.newTree(source)
	t.Nodes = flatten(parsed.RootNode(), t.Nodes)
	return t
}

// flatten copies a tree into Go. It takes one call into C, where the binding takes several for each node.
func flatten(root *sitter.Node, nodes []Node) []Node {
	nodes = slices.Grow(nodes[:0], int(root.DescendantCount()))
	count := C.flatten((*C.TSNode)(unsafe.Pointer(root)), (*C.flat_node)(unsafe.Pointer(unsafe.SliceData(nodes))))
	return nodes[:count]
}
