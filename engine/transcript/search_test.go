package transcript

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"ctxpan/engine/client"
)

type fixture struct {
	testing.TB
	dir, cache string
}

func newFixture(tb testing.TB) fixture {
	home := tb.TempDir()
	for _, name := range []string{"HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"} {
		tb.Setenv(name, home)
	}
	f := fixture{tb, filepath.Join(home, "projects", client.ClaudeName("/shop")), filepath.Join(home, "cache")}
	f.must(os.MkdirAll(f.dir, 0o700))
	return f
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) write(name, content string) {
	f.must(os.WriteFile(filepath.Join(f.dir, name+".jsonl"), []byte(content), 0o600))
}

func (f fixture) search(cache, query string) []Hit {
	f.Setenv("CTXPAN_CACHE_DIR", cache)
	hits, _, err := Search(context.Background(), []string{"/shop"}, query, 5)
	f.must(err)
	return hits
}

func said(text string) string { return `{"type":"user","message":{"content":"` + text + `"}}` + "\n" }

func chatter(random *rand.Rand, words int) string {
	var text strings.Builder
	for range words {
		_, _ = fmt.Fprintf(&text, "%s ", strings.Fields("queue retry mail cart price token invoice ledger")[random.IntN(8)]+strings.Repeat("x", random.IntN(3)))
	}
	return said(text.String())
}

// However transcripts grow, are cut short or are rewritten, the answers are those of a fresh index.
func TestUpdatedIndexAgreesWithAFreshOne(t *testing.T) {
	f, random, contents, unwritten := newFixture(t), rand.New(rand.NewPCG(5, 6)), map[string]string{}, map[string]string{}
	for step := range 30 {
		name := fmt.Sprint(random.IntN(3))
		if random.IntN(8) == 0 {
			contents[name], unwritten[name] = "", ""
		}
		more := unwritten[name] + chatter(random, 6) + chatter(random, 12)
		cut := len(more) - random.IntN(2)*random.IntN(30)
		contents[name], unwritten[name] = contents[name]+more[:cut], more[cut:]
		f.write(name, contents[name])
		got := f.search(f.cache, "retry queue")
		if step%3 == 2 {
			if want := f.search(t.TempDir(), "retry queue"); len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Fatalf("step %d:\n%+v\nwant\n%+v", step, got, want)
			}
		}
	}
	if shards, _ := filepath.Glob(f.cache + "/transcripts/*/v*/shards/*"); len(shards) == 0 || len(shards) > 9 {
		t.Errorf("%d shards", len(shards))
	}
}

func TestOnlyNewLinesAreIndexedAndDamageIsMended(t *testing.T) {
	f := newFixture(t)
	shards := func() []string {
		found, _ := filepath.Glob(f.cache + "/transcripts/*/v*/shards/*")
		return found
	}
	f.write("a", said("old wombat"))
	f.search(f.cache, "wombat")
	first := shards()[0]
	f.write("a", said("old wombat")+said("new wombat"))
	if hits := f.search(f.cache, "wombat"); len(hits) != 2 || hits[0].Text != "new wombat" || hits[0].Before.Text != "old wombat" || len(shards()) != 2 {
		t.Errorf("%+v in %d shards", hits, len(shards()))
	}
	parts, err := os.ReadDir(first)
	f.must(err)
	f.must(os.Truncate(filepath.Join(first, parts[0].Name()), 10))
	if hits := f.search(f.cache, "wombat"); len(hits) != 2 {
		t.Errorf("after damage: %+v", hits)
	}
}

func TestACompressedTranscriptReadsAsAPlainOne(t *testing.T) {
	f := newFixture(t)
	filler := strings.Repeat(said(strings.Repeat("filler ", maxTurnBytes/7)), (6<<20)/maxTurnBytes) // so that it spans two shards
	content := said("first wombat") + filler + said("before") + said("last wombat") + said("after")
	f.write("a", content)
	want := f.search(f.cache, "wombat")
	encoder, err := zstd.NewWriter(nil)
	f.must(err)
	packed, name := encoder.EncodeAll([]byte(content), nil), filepath.Join(f.dir, "a.jsonl")
	f.must(os.Remove(name))
	f.must(os.WriteFile(name+".zst", packed, 0o600))
	f.must(os.WriteFile(filepath.Join(f.dir, "damaged.jsonl.zst"), packed[:12], 0o600))
	for range 2 {
		got := f.search(f.cache, "wombat")
		if shards, _ := filepath.Glob(f.cache + "/transcripts/*/v*/shards/*"); len(want) != 2 || !reflect.DeepEqual(got, want) || len(shards) != 2 {
			t.Errorf("in %d shards:\n%+v\nwant\n%+v", len(shards), got, want)
		}
	}
}

func TestAHugeTurnIsCutToWhatMatches(t *testing.T) {
	f, filler := newFixture(t), strings.Repeat("長い filler ", 5000)
	f.write("a", said("wombat "+filler+"the wombat burrow "+strings.Repeat(filler, 40)))
	if hits := f.search(f.cache, "wombat burrow"); len(hits) != 1 || !strings.Contains(hits[0].Text, "the wombat burrow") || len(hits[0].Text) > excerptBytes+10 {
		t.Errorf("%+v", hits)
	}
}

// BenchmarkHistory searches 100 transcripts of 200 turns, 28 MB in all.
func BenchmarkHistory(b *testing.B) {
	f, random := newFixture(b), rand.New(rand.NewPCG(7, 8))
	for i := range 100 {
		var content strings.Builder
		for range 200 {
			content.WriteString(chatter(random, 195))
		}
		f.write(fmt.Sprint(i), content.String())
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			f.must(os.RemoveAll(f.cache))
			f.search(f.cache, "retry queue")
		}
	})
	b.Run("warm", func(b *testing.B) {
		for b.Loop() {
			f.search(f.cache, "retry queue")
		}
	})
}

// BenchmarkOtherProjects passes over 1,000 of Codex's compressed transcripts, of 1 MB each.
func BenchmarkOtherProjects(b *testing.B) {
	f, random, sessions := newFixture(b), rand.New(rand.NewPCG(7, 8)), filepath.Join(client.CodexDir(), "sessions")
	var packed bytes.Buffer
	encoder, err := zstd.NewWriter(&packed)
	f.must(err)
	_, _ = io.WriteString(encoder, `{"type":"session_meta","payload":{"cwd":"/elsewhere"}}`+"\n"+strings.Repeat(chatter(random, 1500), 100))
	f.must(errors.Join(encoder.Close(), os.Mkdir(sessions, 0o700)))
	for i := range 1000 {
		f.must(os.WriteFile(filepath.Join(sessions, fmt.Sprint(i, compressedExtension)), packed.Bytes(), 0o600))
	}
	for b.Loop() {
		f.search(f.cache, "retry queue")
	}
}
