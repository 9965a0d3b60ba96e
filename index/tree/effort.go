package tree

/*
#include <stdlib.h>

void ts_set_allocator(void *, void *, void *, void *);

static __thread size_t requested;

static void *counted_malloc(size_t size) { requested += size; return malloc(size); }
static void *counted_calloc(size_t count, size_t size) { requested += count * size; return calloc(count, size); }
static void *counted_realloc(void *old, size_t size) { requested += size; return realloc(old, size); }

static void count_requests(void) { ts_set_allocator(counted_malloc, counted_calloc, counted_realloc, free); }
static size_t requested_bytes(void) { return requested; }
*/
import "C"

import sitter "github.com/tree-sitter/go-tree-sitter"

// The binding's own allocator goes through Go, which slows parsing by a third.
func init() { C.count_requests() }

// In all, real code asks for under 600 bytes of memory for each of its own.
const maxEffortPerByte, spareEffort = 1000, 8 << 20

// limitEffort returns a check that ends the parse of size bytes once it has done too much.
//
// On a table of numbers or on prose, error recovery takes the square of the length: minutes for a megabyte.
// It copies as it goes, so the memory that it asks for measures its work, and unlike time is the same everywhere.
// A parse stays on one thread.
func limitEffort(size int) func(sitter.ParseState) (stop bool) {
	var limit uint64
	return func(sitter.ParseState) bool {
		requested := uint64(C.requested_bytes())
		if limit == 0 {
			limit = requested + uint64(size)*maxEffortPerByte + spareEffort
		}
		return requested > limit
	}
}
