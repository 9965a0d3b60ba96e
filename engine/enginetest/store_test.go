package enginetest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// newLargeProject has a catalogue that is too large to be read for a small edit. Each module imports the next.
func newLargeProject(t *testing.T) *project {
	p := newProject(t)
	for i := range 400 {
		p.write(fmt.Sprintf("m%d.py", i), fmt.Sprintf("import m%d\n\ndef refund_%d():\n    pass\n", i+1, i))
	}
	p.commit("Add the refunds")
	p.update()
	info, err := os.Stat(p.stored("catalogues")[0])
	p.check(err)
	if info.Size() <= 16<<10 {
		t.Fatalf("the catalogue has only %d bytes", info.Size())
	}
	return p
}

// stored lists one folder of the index.
func (p *project) stored(folder string) []string {
	names, err := filepath.Glob(filepath.Join(os.Getenv("CTXPAN_CACHE_DIR"), "index", "*", "v[0-9]*", folder, "*"))
	p.check(err)
	return names
}

// update lets the files settle, brings the index up to date, and says how many files that read. Damage fails the test.
func (p *project) update() int {
	p.tb.Helper()
	time.Sleep(30 * time.Millisecond)
	var read atomic.Int64
	e, isNew := p.open(), p.stored("manifests") == nil
	defer e.Close()
	e.Observer.Progress = func(int, int) { read.Add(1) }
	e.Observer.Notice = func(notice string) {
		if !isNew {
			p.tb.Error(notice)
		}
	}
	p.look(e, func(*index.Snapshot) {})
	return int(read.Load())
}

func (p *project) look(e *engine.Engine, at func(*index.Snapshot)) {
	p.tb.Helper()
	p.check(e.With(p.tb.Context(), func(snapshot *index.Snapshot) error { at(snapshot); return nil }))
}

func (p *project) answersAsFresh(task string) {
	p.tb.Helper()
	request := retrieve.Request{Task: task}
	if got, want := p.pack(request, roomy).Output(pack.JSON, true), p.packAfresh(request, roomy).Output(pack.JSON, true); got != want {
		p.tb.Fatalf("the updated index gave\n%s\nand a fresh one\n%s", got, want)
	}
}

func TestAnImportChangesBesideALargeCatalogue(t *testing.T) {
	p := newLargeProject(t)
	for _, imported := range []string{"m1", "m7", "m1"} {
		p.write("m0.py", "import "+imported+"\n\ndef voucher():\n    pass\n")
		if read := p.update(); read != 1 {
			t.Errorf("%d files were read after one edit", read)
		}
		p.look(p.open(), func(s *index.Snapshot) {
			for importer, want := range map[string]string{"m0.py": imported + ".py", "m8.py": "m9.py"} {
				id, _ := s.Find(importer)
				if got := s.Graph()[id]; len(got) != 1 || s.Files[got[0]].Path != want {
					t.Errorf("%s imports the files %v, want %s", importer, got, want)
				}
			}
		})
	}
	p.answersAsFresh("fix the voucher")
}

func TestEditsDoNotPileUp(t *testing.T) {
	p := newLargeProject(t)
	for i := range 30 {
		p.write(fmt.Sprintf("m%d.py", i%12), fmt.Sprintf("import m%d\n", 100+i))
		p.update()
	}
	if shards, graphs := len(p.stored("shards")), len(p.stored("graphs")); shards > 14 || graphs != 1 {
		t.Errorf("%d shards and %d graphs are stored", shards, graphs)
	}
	p.answersAsFresh("fix refund_104")
}

func TestEditsDoNotPushOutABranch(t *testing.T) {
	p := newLargeProject(t)
	first := p.stored("shards")[0]
	for i := range 6 {
		p.write("m0.py", fmt.Sprintln("voucher =", i))
		p.update()
	}
	p.commit("Add a voucher")
	p.git("switch", "-q", "--orphan", "pages")
	p.write("index.html", "<p>Refunds</p>\n")
	p.update()
	if !slices.Contains(p.stored("shards"), first) {
		t.Error("the main branch's shard was deleted")
	}
}

func TestANewWorkTreeHasItsOwnHistory(t *testing.T) {
	p := newShop(t)
	other := &project{t, filepath.Join(t.TempDir(), "other")}
	p.git("worktree", "add", "-qb", "other", other.root)
	p.write("cart/main.go", "package cart\n")
	p.commit("Round the coupon")
	other.write("cart/other.go", "package cart\n")
	other.commit("Expire the coupon")
	p.update()
	other.update()
	for tree, want := range map[*project]string{p: "Round the coupon: cart/main.go", other: "Expire the coupon: cart/other.go"} {
		tree.look(tree.open(), func(s *index.Snapshot) {
			log := s.History()
			got := log.Commits[0].Subject + ": " + log.Paths[log.Commits[0].Files[0]]
			if got != want || len(log.Commits) != 2 || !slices.Equal(log.WithTerm("coupon"), []int32{0}) {
				t.Errorf("%d commits end with %q, want %q", len(log.Commits), got, want)
			}
		})
		tree.answersAsFresh("the coupon never expires")
	}
	p.git("worktree", "remove", other.root)
	p.write("cart/main.go", "package cart\n\nvar coupon int\n")
	p.update()
	if left := slices.Concat(p.stored("manifests"), p.stored("histories"), p.stored("graphs")); len(left) != 3 {
		t.Errorf("one tree is left, with\n%s", strings.Join(left, "\n"))
	}
}
