package refs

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

typedef struct { uint16_t kind, field; int32_t start, end, line, parent, next; } flat_node;

enum { DROP, WHOLE, LEAF };

static int32_t flatten(TSNode *root, const uint8_t *keep, flat_node *nodes) {
	TSTreeCursor cursor = ts_tree_cursor_new(*root);
	int32_t count = 0, parent = -1;
	do {
		TSNode node = ts_tree_cursor_current_node(&cursor);
		uint16_t kind = ts_node_symbol(node);
		bool is_error = kind == UINT16_MAX;
		if (is_error || (keep[kind] != DROP && !ts_node_is_extra(node))) {
			nodes[count] = (flat_node){
				is_error ? 0 : kind, ts_tree_cursor_current_field_id(&cursor),
				ts_node_start_byte(node), ts_node_end_byte(node), ts_node_start_point(node).row + 1, parent, count + 1,
			};
			count++;
			if ((is_error || keep[kind] == WHOLE) && ts_tree_cursor_goto_first_child(&cursor)) {
				parent = count - 1;
				continue;
			}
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

// What flatten does with a kind of node.
const (
	drop  = C.DROP  // punctuation, and the keywords that no rule asks about
	whole = C.WHOLE // it is kept with its children
	leaf  = C.LEAF  // it is kept without them
)

// node has the layout of flat_node. A tree is its nodes in the order of the text, each before its children.
type node struct {
	kind, field  uint16 // the kind of a syntax error is 0
	start, end   int32  // in bytes
	line         int32
	parent, next nodeID // next is the first node that is not below this one
}

type nodeID int32

const noNode nodeID = -1

// flatten copies a tree into Go, without its comments. It takes one call into C, where the binding takes several for each node.
func flatten(root *sitter.Node, keep []uint8, nodes []node) []node {
	most := int(root.DescendantCount())
	nodes = slices.Grow(nodes[:0], most)[:most]
	count := C.flatten((*C.TSNode)(unsafe.Pointer(root)), (*C.uint8_t)(&keep[0]), (*C.flat_node)(unsafe.Pointer(&nodes[0])))
	return nodes[:count]
}
