package enginetest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"ctxpan/engine/config"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index/embed/embedtest"
)

// The server's model knows one thing: that burglars and locked accounts belong together.
func TestEmbeddingsFindWhatWordsCannot(t *testing.T) {
	var isDown atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isDown.Load() {
			http.Error(w, "no", http.StatusBadRequest)
			return
		}
		embedtest.Serve(w, r)
	}))
	defer server.Close()

	p := newShop(t)
	t.Setenv("CTXPAN_MODEL", "")
	const task = "deter burglars in the cart"
	if without := p.search(task); slices.Contains(paths(without.Files), "auth/login.go") {
		t.Fatal("the words alone find it")
	}
	dir, err := config.UserDir()
	p.check(err)
	p.check(os.MkdirAll(dir, 0o700))
	p.check(os.WriteFile(filepath.Join(dir, "config.json"), fmt.Appendf(nil, `{"embeddings_url": %q}`, server.URL), 0o600))

	isDown.Store(true)
	if down := p.search(task); len(down.Notices) != 1 || down.Level == retrieve.SemanticLevel {
		t.Errorf("with the server down: level %s, notices %q", down.Level, down.Notices)
	}
	isDown.Store(false)
	if alone := p.search("deter burglars"); !alone.Found() || alone.Files[0].Path != "auth/login.go" || alone.Files[0].Relevance < rank.Medium {
		t.Errorf("a task that shares no word got %v", alone.Files)
	}
	if unrelated := p.search("penguin limericks"); unrelated.Found() {
		t.Errorf("a task that is as close to anything got %v", paths(unrelated.Files))
	}
	if with := p.search(task); !slices.Contains(paths(with.Files), "auth/login.go") || with.Cached || with.Notices != nil {
		t.Errorf("got %v, cached %t, notices %q", paths(with.Files), with.Cached, with.Notices)
	}
}
