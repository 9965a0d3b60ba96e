package enginetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
)

func TestAWatchingEngineNeverGivesOldText(t *testing.T) {
	p := newProject(t)
	const name = "app/deep/ledger.py"
	code := func(version string) string { return "def settle_ledger():\n    return '" + version + "'\n" }
	p.write(".gitignore", "out/\n")
	p.write(name, code("first"))
	p.write("out/kept.py", "")
	p.git("add", "-f", "out/kept.py")
	p.commit("Start")
	outside := t.TempDir()
	e := p.open()
	e.Watch()
	packed := func() string {
		result, err := e.Pack(t.Context(), retrieve.Request{Task: "settle_ledger"}, roomy)
		p.check(err)
		return result.Pack.Text
	}
	inPlace := func(content string) { p.write(name, content) }
	for _, c := range []struct {
		version string
		save    func(content string)
	}{
		{"in place", inPlace},
		{"by a rename", func(content string) {
			p.write(name+".new", content)
			p.check(os.Rename(p.path(name+".new"), p.path(name)))
		}},
		{"in place after that", inPlace},
		{"in a folder that replaces the one above", func(content string) {
			p.check(os.Rename(p.path("app"), filepath.Join(outside, "app")))
			p.write(name, content)
		}},
		{"in a new file there", func(content string) { p.write("app/deep/other.py", content) }},
		{"in a renamed folder", func(content string) {
			p.check(os.Rename(p.path("app"), p.path("moved")))
			p.write(name, content)
		}},
		{"in a new file of the renamed folder", func(content string) { p.write("moved/deep/third.py", content) }},
		{"in a folder that git ignores", func(content string) { p.write("out/kept.py", content) }},
		{"with a link made", func(content string) {
			inPlace(content)
			p.check(os.Link(p.path(name), filepath.Join(outside, "link")))
		}},
		{"through that link", func(content string) { p.check(os.WriteFile(filepath.Join(outside, "link"), []byte(content), 0o600)) }},
	} {
		time.Sleep(50 * time.Millisecond) // only files that have settled are trusted
		for range 3 {
			packed()
		}
		c.save(code(c.version))
		if text := packed(); !strings.Contains(text, "'"+c.version+"'") {
			t.Errorf("a file was saved %s, and the pack is\n%s", c.version, text)
		}
	}
}

func TestAsLastSeenSkipsOnlyItsOwnCheck(t *testing.T) {
	p := newShop(t)
	e := p.open()
	before, err := e.State(t.Context())
	p.check(err)
	p.write("new.txt", "text")
	unchecked, err := e.State(engine.AsLastSeen(t.Context()))
	p.check(err)
	checked, err := e.State(t.Context())
	p.check(err)
	if unchecked != before || checked == before {
		t.Errorf("the state went from %s to %s unchecked, and %s checked", before, unchecked, checked)
	}
}
