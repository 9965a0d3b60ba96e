package prime

import (
	"strings"
	"testing"

	"ctxpan/engine/diff"
)

func TestPairRenames(t *testing.T) {
	// Each letter of a content stands for one line.
	lines := func(letters string) string { return strings.Join(strings.Split(letters, ""), "\n") }
	deleted := func(name, letters string) *change {
		return &change{File: &diff.File{Path: name, Status: diff.Deleted}, old: version{Hash: hashOf([]byte(letters))}, before: lines(letters)}
	}
	added := func(name, letters string) *change {
		return &change{File: &diff.File{Path: name, Status: diff.Added}, now: version{Hash: hashOf([]byte(letters))}, after: lines(letters)}
	}
	withheld := deleted("old", "abcd")
	withheld.isWithheld = true
	for _, c := range []struct {
		name    string
		changes []*change
		want    string
	}{
		{"half is enough", []*change{deleted("old", "abcd"), added("new", "abxy")}, "old>new"},
		{"less is not", []*change{deleted("old", "abcd"), added("new", "abxyz")}, "old new"},
		{"the closer file wins", []*change{deleted("old", "abcd"), added("far", "abxy"), added("near", "abcx")}, "far old>near"},
		{"the same content wins", []*change{deleted("old", "abcd"), added("shuffled", "dcba"), added("twin", "abcd")}, "shuffled old>twin"},
		{"then the same name", []*change{deleted("a/y", "abcd"), added("b/x", "abcd"), added("b/y", "abcd")}, "b/x a/y>b/y"},
		{"one new file has one origin", []*change{deleted("a", "abcd"), deleted("b", "abcd"), added("new", "abcd")}, "b a>new"},
		{"empty files are not alike", []*change{deleted("old", ""), added("new", "")}, "old new"},
		{"nothing comes from a withheld file", []*change{withheld, added("new", "abcd")}, "old new"},
	} {
		var got []string
		for _, ch := range pairRenames(c.changes) {
			got = append(got, strings.TrimPrefix(ch.OldPath+">"+ch.Path, ">"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
