package enginetest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ctxpan/index"
	"ctxpan/index/embed"
	"ctxpan/index/git"
	"ctxpan/index/kind"
	"ctxpan/index/vectors"
)

// tinyModel knows one synonym: login and authenticate.
const tinyModel = "../../index/embed/testdata/plain"

// spy records what is embedded.
type spy struct {
	embed.Embedder
	mu     sync.Mutex
	texts  []string
	before func()
}

func (s *spy) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.before != nil {
		s.before()
	}
	// Only a region's text has several lines.
	s.texts = append(s.texts, slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !strings.Contains(text, "\n") })...)
	return s.Embedder.Embed(ctx, texts)
}

func (s *spy) take() (texts []string) {
	texts, s.texts = s.texts, nil
	return texts
}

func (p *project) spy() *spy {
	model, err := embed.Open(tinyModel)
	p.check(err)
	p.tb.Cleanup(model.Close)
	return &spy{Embedder: model}
}

type cosinesByPath map[string][]float32

func byPath(snapshot *index.Snapshot, cosines [][]float32) cosinesByPath {
	named := cosinesByPath{}
	for id, regions := range cosines {
		if regions != nil {
			named[snapshot.Files[id].Path] = regions
		}
	}
	return named
}

func compareIn(ctx context.Context, snapshot *index.Snapshot, embedding vectors.Embedding) (cosinesByPath, error) {
	embedded, err := vectors.Open(ctx, snapshot, embedding)
	if err != nil {
		return nil, err
	}
	defer embedded.Close()
	comparison, err := embedded.Compare(ctx, "login")
	return byPath(snapshot, comparison.Cosines), err
}

// compare answers as a new process would.
func (p *project) compare(ctx context.Context, embedding vectors.Embedding) (named cosinesByPath, err error) {
	e := p.open()
	defer e.Close()
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		named, err = compareIn(ctx, snapshot, embedding)
		return err
	})
	return named, err
}

func (p *project) cosines(embedder embed.Embedder) cosinesByPath {
	p.tb.Helper()
	named, err := p.compare(p.tb.Context(), vectors.Embedding{Embedder: embedder})
	p.check(err)
	return named
}

func (p *project) cosinesAfresh() cosinesByPath {
	defer p.tb.Setenv("CTXPAN_CACHE_DIR", os.Getenv("CTXPAN_CACHE_DIR"))
	p.tb.Setenv("CTXPAN_CACHE_DIR", p.tb.TempDir())
	return p.cosines(p.spy())
}

func (p *project) wantAsAfresh(got cosinesByPath, after string) {
	p.tb.Helper()
	if want := p.cosinesAfresh(); !reflect.DeepEqual(got, want) || len(got) == 0 {
		p.tb.Fatalf("after %s, the cosines are not those of a fresh build", after)
	}
}

func (p *project) vectorLog() string {
	repo, err := git.Find(p.tb.Context(), p.root)
	p.check(err)
	dir, err := index.Location(repo)
	p.check(err)
	logs, _ := filepath.Glob(filepath.Join(dir, "vectors", "*"))
	if len(logs) != 1 {
		p.tb.Fatalf("the logs are %q", logs)
	}
	return logs[0]
}

func functions(count int, word string) string {
	var code strings.Builder
	for i := range count {
		_, _ = fmt.Fprintf(&code, "def f%d():\n    return %s\n\n", i, word)
	}
	return code.String()
}

func TestEveryRegionHasACosine(t *testing.T) {
	p := newShop(t)
	p.write("gate/door_keeper.py", "class Keeper:\n"+strings.Repeat("    size = 1\n", 20)+"    def admit(self):\n        authenticateUser()\n")
	for _, name := range []string{"vendor/lib/a.go", "package-lock.json", "rows.csv"} {
		p.write(name, "login\n")
	}
	p.write("empty.py", "")
	model := p.spy()
	named := p.cosines(model)
	p.check(p.open().With(t.Context(), func(snapshot *index.Snapshot) error {
		for id, file := range snapshot.Files {
			want := len(snapshot.Document(index.ID(id)).Regions)
			if slices.Contains([]kind.Kind{kind.Vendored, kind.Generated, kind.Data}, file.Kind) {
				want = 0
			}
			if len(named[file.Path]) != want {
				t.Errorf("%s has %d cosines, want %d", file.Path, len(named[file.Path]), want)
			}
		}
		return nil
	}))
	if got := named["gate/door_keeper.py"]; got[1] < 0.7 || got[0] > 0.5 {
		t.Errorf("the class and its method have the cosines %v", got)
	}
	if want := "gate door_keeper\tKeeper admit\n    def admit(self):\n        authenticateUser()\n"; !slices.Contains(model.take(), want) {
		t.Errorf("%q was not embedded", want)
	}
}

func TestOnlyNewRegionsAreEmbedded(t *testing.T) {
	p := newShop(t)
	p.write("many.py", functions(10, "user"))
	model := p.spy()
	source, err := p.compare(t.Context(), vectors.Embedding{Embedder: model, Only: func(file *index.File) bool { return file.Kind == kind.Source }})
	p.check(err)
	if source["README.md"] != nil || source["many.py"] == nil {
		t.Error("Only did not limit the files")
	}
	model.take()
	p.cosines(model)
	if texts := model.take(); len(texts) == 0 || strings.Contains(strings.Join(texts, ""), "def f0") {
		t.Errorf("with all kinds, embedded %q", texts)
	}
	p.write("many.py", functions(11, "user"))
	p.wantAsAfresh(p.cosines(model), "an edit")
	p.write("many.py", functions(10, "user"))
	p.cosines(model)
	if texts := model.take(); len(texts) != 1 {
		t.Errorf("for one new function, embedded %q", texts)
	}
	p.git("mv", "auth", "login")
	p.wantAsAfresh(p.cosines(model), "a rename")
}

func TestArchivesGiveTheCosinesOfTheirCommits(t *testing.T) {
	p := newShop(t)
	archive, err := index.OpenArchive(t.Context(), p.root, t.TempDir())
	p.check(err)
	defer func() { p.check(archive.Close()) }()
	for _, word := range []string{"user", "login", "user"} {
		p.write("many.py", functions(3, word))
		p.commit(word)
		snapshot, err := archive.At(t.Context(), strings.TrimSpace(p.git("rev-parse", "HEAD")))
		p.check(err)
		named, err := compareIn(t.Context(), snapshot, vectors.Embedding{Embedder: p.spy()})
		p.check(errors.Join(err, snapshot.Close()))
		p.wantAsAfresh(named, "the commit of "+word)
	}
}

func TestDamagedVectorsAreMadeAgain(t *testing.T) {
	p, random := newShop(t), rand.New(rand.NewPCG(1, 2))
	model := p.spy()
	want, path := p.cosines(model), p.vectorLog()
	intact, err := os.ReadFile(path)
	p.check(err)
	for round := range 90 {
		damaged, at := slices.Clone(intact), random.IntN(len(intact))
		switch round % 3 {
		case 0: // as a killed process leaves it
			damaged = damaged[:at]
		case 1: // as a power cut may
			clear(damaged[at:min(at+random.IntN(4096), len(damaged))])
		case 2:
			if round%2 == 0 {
				at = 16 + random.IntN(8) // the lengths of the first block
			}
			damaged[at] ^= 1 << random.IntN(8)
		}
		p.check(os.WriteFile(path, damaged, 0o600))
		if !reflect.DeepEqual(p.cosines(model), want) {
			t.Fatalf("round %d: wrong cosines after damage at %d", round, at)
		}
	}
}

func TestEmbeddingResumesAndIsShared(t *testing.T) {
	const files = 2000
	p := newProject(t)
	for i := range files {
		p.write(fmt.Sprintf("m%d.py", i), functions(1, "user"))
	}
	model := p.spy()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := p.compare(ctx, vectors.Embedding{Embedder: model, Observer: index.Observer{Progress: func(int, int) { cancel() }}})
	if !errors.Is(err, context.Canceled) || len(model.texts) == 0 || len(model.texts) == files {
		t.Fatalf("got %v after %d files", err, len(model.texts))
	}
	var searches sync.WaitGroup
	var results [4]cosinesByPath
	var errs [len(results)]error
	for i := range results {
		searches.Go(func() { results[i], errs[i] = p.compare(t.Context(), vectors.Embedding{Embedder: model}) })
	}
	searches.Wait()
	p.check(errors.Join(errs[:]...))
	if len(model.texts) != files {
		t.Errorf("embedded %d texts for %d files", len(model.texts), files)
	}
	p.wantAsAfresh(results[0], "an interruption")
	if !reflect.DeepEqual(results[:3], results[1:]) {
		t.Error("the searches differ")
	}
}

func TestChangesWhileEmbeddingAreNoticed(t *testing.T) {
	for name, change := range map[string]func(p *project){
		"an edit":   func(p *project) { p.write("auth/login.go", "package auth\n") },
		"a rebuild": func(p *project) { p.check(p.open().Rebuild(t.Context())) },
	} {
		p := newShop(t)
		time.Sleep(50 * time.Millisecond) // with settled stamps and an index, the texts to embed come from disk
		_, err := p.open().State(t.Context())
		p.check(err)
		model := p.spy()
		model.before = sync.OnceFunc(func() { change(p) })
		p.wantAsAfresh(p.cosines(model), name)
	}
}

// wide has long vectors, so that a few regions fill much of a log.
type wide struct{ embed.Embedder }

func (w wide) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	embedded, err := w.Embedder.Embed(ctx, texts)
	for i := range embedded {
		embedded[i] = slices.Repeat(embedded[i], 200)
	}
	return embedded, err
}

func TestOldVectorsGoButOtherWorkTreesKeepTheirs(t *testing.T) {
	p := newShop(t)
	other, model := &project{t, filepath.Join(t.TempDir(), "other")}, p.spy()
	p.git("worktree", "add", "-q", other.root)
	other.write("theirs.py", functions(5, "login"))
	want := other.cosines(wide{model})
	for round := range 10 { // each adds 600 kB
		p.write("many.py", functions(100, fmt.Sprint(round)))
		p.cosines(wide{model})
	}
	info, err := os.Stat(p.vectorLog())
	p.check(err)
	if info.Size() > 3<<20 {
		t.Errorf("the log has grown to %d bytes", info.Size())
	}
	model.take()
	if !reflect.DeepEqual(other.cosines(wide{model}), want) || model.take() != nil {
		t.Error("the other work tree lost its vectors")
	}
}
