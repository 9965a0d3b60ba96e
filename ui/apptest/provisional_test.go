package apptest

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"ctxpan/cache"
	"ctxpan/index"
	gitrepo "ctxpan/index/git"
)

func TestRowsComeBeforeTheIndexAndAreNotPacked(t *testing.T) {
	root := newShop(t)
	write(t, "def refund_voucher():\n    return 'paid back'\n", root, "voucher.py")
	repo, err := gitrepo.Find(t.Context(), root)
	must(t, err)
	store, err := index.Location(repo)
	must(t, err)
	unlock, err := cache.Lock(t.Context(), filepath.Join(store, "lock")) // as another process does while it builds
	must(t, err)
	unlock = sync.OnceFunc(unlock)
	defer unlock()

	clipboard := fakeClipboard(t, `cat >"$0.txt"`)
	a := start(t, root, onTask("refund a voucher"))
	shows := func(want string) { eventually(t, func() string { return lacking(a.screen(), want) }) }
	shows("provisional until the index is whole")
	shows("paid back")
	a.rush("space", "y")
	shows("1 pin")
	if _, err := os.Stat(clipboard); err == nil {
		t.Error("something was copied before the index was built")
	}

	unlock()
	a.sees("copied with xclip").hasPins("voucher.py").lacks("provisional")
	if copied := read(t, clipboard); !strings.Contains(copied, "paid back") {
		t.Errorf("the copy lacks the pinned file:\n%s", copied)
	}
}
