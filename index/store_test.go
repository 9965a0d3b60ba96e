package index

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
)

func TestShardsToRetire(t *testing.T) {
	thin := slices.Repeat([]int64{100}, maxThinShards)
	for _, c := range []struct {
		name  string
		sizes []int64 // of the one file in each shard
		want  int     // the first so many
	}{
		{"as many thin ones as are allowed", thin, 0},
		{"one more", append([]int64{1}, thin...), maxThinShards + 1},
		{"one more, which is not thin", append([]int64{thinShardBytes}, thin...), 0},
		{"a full one stays", slices.Concat(thin, []int64{thinShardBytes - 1, thinShardBytes}), maxThinShards + 1},
	} {
		var m manifest
		var want []string
		for i, size := range c.sizes {
			name := fmt.Sprintf("%02d", i)
			m.Shards = append(m.Shards, shardRef{Name: name})
			m.Files = append(m.Files, File{Size: size, Content: Content{Language: "go", Shard: int32(i)}})
			if i < c.want {
				want = append(want, name)
			}
		}
		if got := slices.Sorted(maps.Keys(shardsToRetire(&m))); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", c.name, got, want)
		}
	}
}

func TestUnusedShardsAreDroppedAndFilesRenumbered(t *testing.T) {
	m := manifest{
		Shards: []shardRef{{Name: "a"}, {Name: "b"}, {Name: "c"}},
		Files:  []File{{Content: Content{Shard: 2}}, {Content: Content{Shard: 0}}, {Content: Content{Shard: 2}}},
	}
	m.dropUnusedShards()
	got := ""
	for _, file := range m.Files {
		got += m.Shards[file.Shard].Name
	}
	if got != "cac" || len(m.Shards) != 2 {
		t.Errorf("the files are in %s, of %v", got, m.Shards)
	}
}

func TestWhichFilesShareAnAnalysis(t *testing.T) {
	key := func(name, content string) string { return (&File{Path: name, Hash: hashOf([]byte(content))}).key() }
	for _, c := range []struct {
		name, content string
		shares        bool
	}{{"lib/b.go", "x", true}, {"v1.2/B.GO", "x", true}, {"a.py", "x", false}, {"a.go", "y", false}, {"a.go/readme", "x", false}} {
		if got := key(c.name, c.content) == key("a.go", "x"); got != c.shares {
			t.Errorf("%s with %q shares: %t", c.name, c.content, got)
		}
	}
}

// State keys the cached answers and Layout the import graph, so a change that they miss gives a stale one.
func TestWhatChangesADigest(t *testing.T) {
	digested := func(change func(*manifest)) manifest {
		m := manifest{Files: []File{{Path: "a.go", Hash: "1"}}, Skipped: []File{{Path: "b.png", Skip: "binary"}}}
		change(&m)
		m.digest()
		return m
	}
	before := digested(func(*manifest) {})
	for _, c := range []struct {
		name          string
		change        func(*manifest)
		state, layout bool
	}{
		{"a file is touched", func(m *manifest) { m.Files[0].Stamp = 7 }, false, false},
		{"it moves to another shard", func(m *manifest) { m.Files[0].Shard = 3 }, false, false},
		{"it is edited", func(m *manifest) { m.Files[0].Hash = "2" }, true, false},
		{"its imports are edited", func(m *manifest) { m.Files[0].Hash, m.Files[0].Links = "2", 9 }, true, true},
		{"it is renamed", func(m *manifest) { m.Files[0].Path = "c.go" }, true, true},
		{"it becomes uncommitted", func(m *manifest) { m.Files[0].Uncommitted = true }, true, false},
		{"a commit is made", func(m *manifest) { m.Past = "later" }, true, false},
		{"a skipped file goes", func(m *manifest) { m.Skipped = nil }, true, false},
	} {
		after := digested(c.change)
		if state, layout := after.State != before.State, after.Layout != before.Layout; state != c.state || layout != c.layout {
			t.Errorf("%s: the state changes: %t, the layout: %t", c.name, state, layout)
		}
	}
}

func TestADamagedRecordIsNeverTrusted(t *testing.T) {
	sealed := encode(manifest{Root: "/shop", Files: []File{{Path: "a.go"}}})
	if m, err := decode[manifest](sealed); err != nil || m.Files[0].Path != "a.go" {
		t.Fatalf("got %+v, %v", m, err)
	}
	for at := range sealed {
		flipped := slices.Clone(sealed)
		flipped[at] ^= 1
		for _, data := range [][]byte{flipped, sealed[:at]} {
			if _, err := decode[manifest](data); !errors.Is(err, ErrDamaged) {
				t.Fatalf("with damage at byte %d: %v", at, err)
			}
		}
	}
}
