package lexical

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"ctxpan/index/terms"
)

type counts = map[string]int

// openWith builds a shard of the documents, and returns it with the number that each was given.
func openWith(t *testing.T, documents []map[Field]counts) (*Shard, []int32) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := filepath.Join(t.TempDir(), "shard")
	counter := terms.NewCounter()
	builder, err := NewBuilder(dir, counter)
	check(err)
	for _, fields := range documents {
		counted := Counts{}
		for field, counts := range fields {
			for term, times := range counts {
				counter.AddTerm(term, times)
			}
			counted[field], _ = counter.Take()
		}
		check(builder.Add(counted))
	}
	numbers, err := builder.Finish()
	check(err)
	shard, err := Open(dir)
	check(err)
	t.Cleanup(func() { check(shard.Close()) })
	return shard, numbers
}

func TestPostings(t *testing.T) {
	documents := make([]map[Field]counts, 12) // bleve orders them as it likes, and "10" sorts before "2"
	documents[2] = map[Field]counts{Body: {"cart": 3, "税": 1}, Defines: {"Cart": 1}}
	documents[10] = map[Field]counts{Body: {"cart": 70_000, "carts": 1}}
	documents[11] = map[Field]counts{Names: {"cart": 2}}
	shard, numbers := openWith(t, documents)
	for _, c := range []struct {
		field Field
		term  string
		want  map[int]int32 // by the order of adding
	}{
		{Body, "cart", map[int]int32{2: 3, 10: 70_000}},
		{Body, "税", map[int]int32{2: 1}},
		{Names, "cart", map[int]int32{11: 2}},
		{Defines, "Cart", map[int]int32{2: 1}},
		{Defines, "cart", nil},
		{Body, "car", nil},
		{"unknown", "cart", nil},
	} {
		got := map[int]int32{}
		err := shard.Postings(c.field, c.term, func(doc, count int32) { got[slices.Index(numbers, doc)] = count })
		if err != nil || !maps.Equal(got, c.want) {
			t.Errorf("%s in %s: got %v, %v; want %v", c.term, c.field, got, err, c.want)
		}
	}
}

func TestNear(t *testing.T) {
	shard, _ := openWith(t, []map[Field]counts{{Body: {"refund": 1, "refunds": 1, "refine": 1, "order": 1}, Names: {"refunt": 1}}})
	for edits, want := range map[int][]string{1: {"refund", "refunds"}, 2: {"refine", "refund", "refunds"}} {
		around, err := shard.Around("refund", edits)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := shard.Near(Body, around); err != nil || !slices.Equal(got, want) {
			t.Errorf("within %d edits: got %q, %v; want %q", edits, got, err, want)
		}
	}
}
