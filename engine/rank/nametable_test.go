package rank

import (
	"slices"
	"strings"
	"testing"
)

func TestNameTable(t *testing.T) {
	var table nameTable
	for member, name := range []string{"urlmap", "", "url_url", "URL", "list", "urlmap"} {
		table.add(name, int32(member))
	}
	for _, c := range []struct {
		what      string
		got, want []int32
	}{
		{"a name that recurs", table.named("urlmap"), []int32{0, 5}},
		{"part of a name", table.named("url"), nil},
		{"a word in names", table.holding("url"), []int32{0, 5, 2}},
		{"a word across names", table.holding("URLlist"), nil},
		{"a word in other spellings", table.respelled(strings.ToLower).holding("url"), []int32{0, 5, 2, 3}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", c.what, c.got, c.want)
		}
	}
}
